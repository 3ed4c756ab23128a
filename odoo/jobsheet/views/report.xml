<odoo>
    <record id="report_list" model="ir.ui.view">
        <field name="model">jobsheet.report</field>
        <field name="arch" type="xml">
            <list>
                <field name="made_at" />
                <field name="order_id" column_invisible="context.get('on_order')" />
                <field name="partner_id" column_invisible="context.get('on_order')" />
                <field name="user_id" widget="many2one_avatar_user" />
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
                <sheet>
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
                            <field name="travel_hours" widget="float_time" />
                            <field name="work_hours" widget="float_time" />
                            <field name="time_doubtful" invisible="not time_doubtful" />
                            <field name="time_corrected" invisible="not time_corrected" />
                        </group>
                    </group>
                    <separator string="Notes" invisible="not notes" />
                    <field name="notes" invisible="not notes" />
                    <separator string="Answers" />
                    <field name="answers_html" />
                    <separator string="Parts Claimed" invisible="not part_ids" />
                    <field name="part_ids" invisible="not part_ids">
                        <list>
                            <field name="sku" />
                            <field name="name" />
                            <field name="quantity" digits="[16, 3]" />
                        </list>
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
