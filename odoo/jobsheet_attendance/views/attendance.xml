<odoo>
    <record id="attendance_form" model="ir.ui.view">
        <field name="model">hr.attendance</field>
        <field name="inherit_id" ref="hr_attendance.hr_attendance_view_form" />
        <field name="arch" type="xml">
            <field name="check_out" position="after">
                <field name="jobsheet_doubtful" invisible="not jobsheet_doubtful" />
                <field name="jobsheet_checked" invisible="not check_out or not jobsheet_checked and worked_hours &lt;= 12" />
                <field name="jobsheet_reason" invisible="in_mode != 'jobsheet' and not jobsheet_reason" />
            </field>
        </field>
    </record>

    <record id="timesheet_list" model="ir.ui.view">
        <field name="model">jobsheet.timesheet</field>
        <field name="inherit_id" ref="jobsheet.timesheet_list" />
        <field name="arch" type="xml">
            <field name="travel_hours" position="before">
                <field name="attendance_hours" widget="float_time" sum="Attendance" invisible="kind != 'attendance'" />
            </field>
        </field>
    </record>

    <record id="timesheet_pivot" model="ir.ui.view">
        <field name="model">jobsheet.timesheet</field>
        <field name="inherit_id" ref="jobsheet.timesheet_pivot" />
        <field name="arch" type="xml">
            <field name="travel_hours" position="before">
                <field name="attendance_hours" widget="float_time" type="measure" />
            </field>
        </field>
    </record>
</odoo>
