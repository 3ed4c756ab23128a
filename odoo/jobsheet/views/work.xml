<odoo>
    <template id="rows">
        <table class="table table-sm mb-0" style="table-layout: fixed">
            <col style="width: 35%" />
            <col />
            <tr t-foreach="rows" t-as="row">
                <th t-if="row.heading" colspan="2" class="pt-3 fw-bolder" t-attf-style="padding-left: {{ row.depth }}em" t-out="row.label" />
                <t t-else="">
                    <td class="text-muted text-break" t-attf-style="padding-left: {{ row.depth }}em" t-out="row.label" />
                    <td class="text-break">
                        <div t-if="row.value" dir="auto" class="text-start" style="white-space: pre-wrap" t-out="row.value" />
                        <div t-if="row.flag" class="text-warning">
                            <i class="fa fa-flag me-1" title="Flagged" />
                            <t t-out="row.flag" />
                        </div>
                        <div t-foreach="row.files" t-as="file" class="d-inline-block align-top me-2 my-1" style="max-width: 160px">
                            <a t-att-href="file._best_url()" target="_blank">
                                <img t-if="file._is_picture()" t-att-src="file._url()" t-att-alt="printable(file.name)" loading="lazy" class="rounded border" style="max-height: 96px; max-width: 160px" />
                                <t t-else="" t-out="printable(file.name)" />
                            </a>
                            <div t-if="file.uuid in row.captions" dir="auto" class="small" t-out="row.captions[file.uuid]" />
                            <div t-if="file.original_state == 'waiting'" class="small text-warning">Original to come</div>
                        </div>
                    </td>
                </t>
            </tr>
        </table>
    </template>

    <template id="changes">
        <table class="table table-sm" style="table-layout: fixed">
            <tr>
                <th class="ps-0" style="width: 30%" />
                <th class="fw-bolder">The terminal had</th>
                <th class="fw-bolder">Now</th>
            </tr>
            <tr t-foreach="changed" t-as="row">
                <td class="text-muted text-break ps-0" t-out="row[0]" />
                <td t-foreach="row[1:]" t-as="words" dir="auto" class="text-break" style="white-space: pre-wrap" t-out="words" />
            </tr>
        </table>
    </template>

    <record id="file_form" model="ir.ui.view">
        <field name="model">jobsheet.file</field>
        <field name="arch" type="xml">
            <form string="File">
                <sheet>
                    <field name="preview_url" widget="image_url" invisible="not preview_url" class="mb-3" />
                    <group>
                        <field name="name" />
                        <field name="user_id" />
                        <field name="create_date" string="Received" />
                        <field name="original_state" widget="badge" decoration-warning="original_state == 'waiting'" decoration-success="original_state == 'held'" invisible="not original_state" />
                        <field name="size" invisible="original_state" />
                        <field name="sha256" class="text-break" invisible="original_state" />
                        <field name="original_size" invisible="not original_state" />
                        <field name="original_sha256" class="text-break" invisible="not original_state" />
                    </group>
                    <button name="action_download" type="object" string="Download" icon="fa-download" class="btn-secondary" invisible="original_state == 'waiting'" />
                    <button name="action_download" type="object" string="Download the Viewing Copy" icon="fa-download" class="btn-secondary" invisible="original_state != 'waiting'" />
                </sheet>
            </form>
        </field>
    </record>

    <record id="file_list" model="ir.ui.view">
        <field name="model">jobsheet.file</field>
        <field name="arch" type="xml">
            <list>
                <field name="thumbnail_url" widget="image_url" invisible="not thumbnail_url" width="80px" nolabel="1" />
                <field name="name" />
                <field name="user_id" />
                <field name="create_date" string="Received" />
                <field name="size" invisible="original_state" />
                <field name="original_state" widget="badge" decoration-warning="original_state == 'waiting'" decoration-success="original_state == 'held'" invisible="not original_state" />
                <button name="action_download" type="object" icon="fa-download" title="Download" />
            </list>
        </field>
    </record>

    <record id="time_list" model="ir.ui.view">
        <field name="model">jobsheet.time</field>
        <field name="arch" type="xml">
            <list decoration-warning="doubtful">
                <field name="at" />
                <field name="activity" />
                <field name="user_id" />
                <field name="doubtful" />
            </list>
        </field>
    </record>

    <record id="time_run_list" model="ir.ui.view">
        <field name="model">jobsheet.time.run</field>
        <field name="arch" type="xml">
            <list decoration-warning="doubtful">
                <field name="began_at" />
                <field name="order_id" widget="many2one" column_invisible="context.get('on_order')" />
                <field name="user_id" widget="many2one_avatar_user" />
                <field name="running" />
                <field name="doubtful" invisible="not doubtful" />
                <field name="travel_hours" widget="float_time" sum="Travel" />
                <field name="work_hours" widget="float_time" sum="Work" />
            </list>
        </field>
    </record>

    <record id="time_run_search" model="ir.ui.view">
        <field name="model">jobsheet.time.run</field>
        <field name="arch" type="xml">
            <search>
                <field name="order_id" />
                <field name="user_id" />
                <filter name="doubtful" string="To Check" domain="[('doubtful', '=', True)]" />
                <filter name="by_user" string="Technician" context="{'group_by': 'user_id'}" />
                <filter name="by_day" string="Day" context="{'group_by': 'began_at:day'}" />
            </search>
        </field>
    </record>

    <record id="action_time_runs" model="ir.actions.act_window">
        <field name="name">Time Not in a Report</field>
        <field name="path">jobsheet-unreported-time</field>
        <field name="res_model">jobsheet.time.run</field>
        <field name="view_mode">list</field>
        <field name="help" type="html">
            <p class="o_view_nocontent_smiling_face">All time is in field reports</p>
            <p>The time of crew members who do not report, and of technicians who were taken off an order, is listed here.</p>
        </field>
    </record>
</odoo>
