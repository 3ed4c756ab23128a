<odoo>
    <record id="timesheet_list" model="ir.ui.view">
        <field name="model">jobsheet.timesheet</field>
        <field name="arch" type="xml">
            <list decoration-warning="doubt">
                <field name="date" />
                <field name="user_id" widget="many2one_avatar_user" optional="hide" />
                <field name="order_id" widget="many2one" />
                <field name="began_at" />
                <field name="ended_at" optional="show" />
                <field name="travel_hours" widget="float_time" sum="Travel" invisible="kind != 'travel'" />
                <field name="work_hours" widget="float_time" sum="Work" invisible="kind != 'work'" />
                <field name="to_check" sum="To Check" invisible="not to_check" />
                <field name="doubt" width="220px" />
                <field name="reason" optional="show" />
                <field name="report_id" optional="hide" />
            </list>
        </field>
    </record>

    <record id="timesheet_pivot" model="ir.ui.view">
        <field name="model">jobsheet.timesheet</field>
        <field name="arch" type="xml">
            <pivot>
                <field name="user_id" type="row" />
                <field name="date" interval="week" type="col" />
                <field name="travel_hours" widget="float_time" type="measure" />
                <field name="work_hours" widget="float_time" type="measure" />
                <field name="hours" invisible="1" />
            </pivot>
        </field>
    </record>

    <record id="timesheet_search" model="ir.ui.view">
        <field name="model">jobsheet.timesheet</field>
        <field name="arch" type="xml">
            <search>
                <field name="user_id" />
                <field name="order_id" />
                <filter name="period" string="Day" date="date" />
                <separator />
                <filter name="doubtful" string="To Check" domain="[('doubt', '!=', False)]" />
                <filter name="corrected" string="Corrected" domain="[('reason', '!=', False)]" />
                <filter name="unreported" string="Not in a Report" domain="[('order_id', '!=', False), ('report_id', '=', False)]" />
                <filter name="by_user" string="Technician" context="{'group_by': 'user_id'}" />
                <filter name="by_day" string="Date" context="{'group_by': 'date:day'}" />
                <filter name="by_order" string="Order" context="{'group_by': 'order_id'}" />
            </search>
        </field>
    </record>

    <record id="action_timesheets" model="ir.actions.act_window">
        <field name="name">Timesheets</field>
        <field name="path">jobsheet-timesheets</field>
        <field name="res_model">jobsheet.timesheet</field>
        <field name="view_mode">list,pivot</field>
        <field name="context">{'search_default_period': 1, 'search_default_by_user': 1, 'search_default_by_day': 2}</field>
        <field name="help" type="html">
            <p class="o_view_nocontent_smiling_face">No hours in this period</p>
            <p>Travel and work from terminals are listed here, whether or not a report holds them.</p>
        </field>
    </record>
</odoo>
