<odoo>
    <template id="report_changes">
        <table t-if="changed" class="table table-sm" style="table-layout: fixed">
            <thead>
                <tr><th>Changed</th><th>From</th><th>To</th></tr>
            </thead>
            <tr t-foreach="changed" t-as="change">
                <td class="text-muted text-break" t-out="change[0]" />
                <td class="text-break" style="white-space: pre-wrap" dir="auto" t-out="change[1]" />
                <td class="text-break fw-bold" style="white-space: pre-wrap" dir="auto" t-out="change[2]" />
            </tr>
        </table>
        <p t-else="" class="text-muted">Nothing in the report differs.</p>
    </template>

    <record id="report_list" model="ir.ui.view">
        <field name="model">jobsheet.report</field>
        <field name="arch" type="xml">
            <list>
                <field name="made_at" />
                <field name="order_id" column_invisible="context.get('on_order')" />
                <field name="partner_id" column_invisible="context.get('on_order')" />
                <field name="user_id" widget="many2one_avatar_user" />
                <field name="version_number" invisible="version_number == 1" optional="show" />
                <field name="flagged" invisible="not flagged" />
                <field name="originals_to_come" invisible="not originals_to_come" optional="show" />
                <field name="outcome" widget="badge" decoration-success="outcome == 'completed'" decoration-warning="outcome != 'completed'" />
                <field name="travel_hours" widget="float_time" sum="Travel" />
                <field name="work_hours" widget="float_time" sum="Work" />
            </list>
        </field>
    </record>

    <record id="report_form" model="ir.ui.view">
        <field name="model">jobsheet.report</field>
        <field name="arch" type="xml">
            <form string="Field Report">
                <header>
                    <button name="%(action_return)d" type="action" string="Return to Be Amended" groups="fieldservice.group_fsm_dispatcher" />
                </header>
                <sheet>
                    <div class="alert alert-warning" role="status" invisible="not to_amend">
                        Returned to the technician. It counts as it is until they amend it.
                        <field name="to_amend" class="fw-bold mb-0" />
                    </div>
                    <div class="alert alert-info" role="status" invisible="not originals_to_come">
                        Original photos still to come from the terminal: <field name="originals_to_come" class="fw-bold w-auto mb-0" />. Viewing copies are shown meanwhile.
                    </div>
                    <h1><field name="order_id" /></h1>
                    <group>
                        <group>
                            <field name="outcome" widget="badge" decoration-success="outcome == 'completed'" decoration-warning="outcome != 'completed'" />
                            <field name="user_id" widget="many2one_avatar_user" />
                            <field name="partner_id" />
                            <field name="asset" invisible="not asset" />
                            <field name="signed_by" invisible="not signed_by" />
                            <field name="not_signed_because" invisible="not not_signed_because" />
                        </group>
                        <group>
                            <field name="made_at" />
                            <field name="create_date" string="Received" />
                            <field name="version_number" invisible="version_number == 1" />
                            <field name="amended_at" invisible="not amended_at" />
                            <field name="travel_hours" widget="float_time" />
                            <field name="work_hours" widget="float_time" />
                            <field name="time_doubtful" invisible="not time_doubtful" />
                            <field name="time_corrected" invisible="not time_corrected" />
                        </group>
                    </group>
                    <separator string="Notes for the Customer" invisible="not customer_notes" />
                    <field name="customer_notes" invisible="not customer_notes" />
                    <separator string="Office Notes" invisible="not notes" />
                    <field name="notes" invisible="not notes" />
                    <separator string="Answers" />
                    <field name="answers_html" />
                    <separator string="Parts Claimed" invisible="not part_ids" />
                    <field name="part_ids" invisible="not part_ids">
                        <list>
                            <field name="sku" />
                            <field name="name" />
                            <field name="quantity" digits="[16, 3]" />
                            <field name="unit" />
                        </list>
                    </field>
                    <separator string="Amendments" invisible="not earlier_ids" />
                    <field name="changes_html" invisible="not earlier_ids" />
                    <separator string="Earlier Versions, Which No Longer Count" invisible="not earlier_ids" />
                    <field name="earlier_ids" invisible="not earlier_ids">
                        <list>
                            <field name="version_number" />
                            <field name="amendment_reason" />
                            <field name="create_date" string="Replaced" />
                        </list>
                        <form string="Earlier Version">
                            <field name="content_html" />
                        </form>
                    </field>
                </sheet>
            </form>
        </field>
    </record>

    <record id="report_search" model="ir.ui.view">
        <field name="model">jobsheet.report</field>
        <field name="arch" type="xml">
            <search>
                <field name="order_id" />
                <field name="user_id" />
                <field name="partner_id" />
                <field name="asset" />
                <filter name="unfinished" string="Not Completed" domain="[('outcome', '!=', 'completed')]" />
                <filter name="amended" string="Amended" domain="[('version_number', '>', 1)]" />
                <filter name="returned" string="Returned" domain="[('to_amend', '!=', False)]" />
                <filter name="flagged" string="Flagged" domain="[('flagged', '=', True)]" />
                <filter name="originals_to_come" string="Originals to Come" domain="[('file_ids', 'any', [('original_uuid', '!=', False), ('original_id', '=', False)])]" />
                <filter name="by_user" string="Technician" context="{'group_by': 'user_id'}" />
                <filter name="by_day" string="Day" context="{'group_by': 'made_at:day'}" />
            </search>
        </field>
    </record>

    <record id="action_reports" model="ir.actions.act_window">
        <field name="name">Field Reports</field>
        <field name="path">jobsheet-reports</field>
        <field name="res_model">jobsheet.report</field>
        <field name="view_mode">list,form</field>
    </record>
</odoo>
