<odoo>
    <record id="rule_timesheet_attendance" model="ir.rule">
        <field name="name">Jobsheet: only attendance officers see others' attendance</field>
        <field name="model_id" ref="jobsheet.model_jobsheet_timesheet" />
        <field name="domain_force">(
            ['|', ('kind', '!=', 'attendance'), ('user_id', '=', user.id)]
            if not user.has_group('hr_attendance.group_hr_attendance_user') else []
        )</field>
    </record>
</odoo>
