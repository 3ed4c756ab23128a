<odoo>
    <!-- Rules of groups are joined with OR, and OCA's "only own documents" allows every order, so
         only a global rule can confine a technician. It is empty for everyone else. -->
    <record id="rule_own_orders" model="ir.rule">
        <field name="name">Jobsheet: a technician has their own orders</field>
        <field name="model_id" ref="fieldservice.model_fsm_order" />
        <!-- A technician may raise a follow-up for the office to assign. -->
        <field name="perm_create" eval="False" />
        <field name="domain_force">(
            [('jobsheet_is_mine', '=', True)]
            if user.has_group('jobsheet.group_technician')
            and not user.has_group('fieldservice.group_fsm_user') else []
        )</field>
    </record>
    <record id="rule_own_activities" model="ir.rule">
        <field name="name">Jobsheet: a technician has their own activities</field>
        <field name="model_id" ref="fieldservice_activity.model_fsm_activity" />
        <field name="domain_force">(
            [('fsm_order_id.jobsheet_is_mine', '=', True)]
            if user.has_group('jobsheet.group_technician')
            and not user.has_group('fieldservice.group_fsm_user') else []
        )</field>
    </record>
    <record id="rule_own_equipment" model="ir.rule">
        <field name="name">Jobsheet: a technician has the equipment of their own orders</field>
        <field name="model_id" ref="fieldservice.model_fsm_equipment" />
        <field name="domain_force">(
            [('jobsheet_order_ids.jobsheet_is_mine', '=', True)]
            if user.has_group('jobsheet.group_technician')
            and not user.has_group('fieldservice.group_fsm_user_own') else []
        )</field>
    </record>
    <record id="rule_own_reports" model="ir.rule">
        <field name="name">Jobsheet: a technician has their own reports</field>
        <field name="model_id" ref="model_jobsheet_report" />
        <field name="domain_force">(
            [('user_id', '=', user.id)] if not user.has_group('fieldservice.group_fsm_user') else []
        )</field>
    </record>
    <record id="rule_own_report_parts" model="ir.rule">
        <field name="name">Jobsheet: a technician has their own report parts</field>
        <field name="model_id" ref="model_jobsheet_report_part" />
        <field name="domain_force">(
            [('report_id.user_id', '=', user.id)] if not user.has_group('fieldservice.group_fsm_user') else []
        )</field>
    </record>
    <record id="rule_own_report_versions" model="ir.rule">
        <field name="name">Jobsheet: a technician has their own earlier reports</field>
        <field name="model_id" ref="model_jobsheet_report_version" />
        <field name="domain_force">(
            [('report_id.user_id', '=', user.id)] if not user.has_group('fieldservice.group_fsm_user') else []
        )</field>
    </record>
    <record id="rule_own_copies" model="ir.rule">
        <field name="name">Jobsheet: a technician has the copies that they asked for</field>
        <field name="model_id" ref="model_jobsheet_copy" />
        <field name="domain_force">(
            [('user_id', '=', user.id)] if not user.has_group('fieldservice.group_fsm_user') else []
        )</field>
    </record>
    <record id="rule_copy_company" model="ir.rule">
        <field name="name">Jobsheet: customers' copies by company</field>
        <field name="model_id" ref="model_jobsheet_copy" />
        <field name="domain_force">[('order_id.company_id', 'in', company_ids)]</field>
    </record>
    <record id="rule_own_times" model="ir.rule">
        <field name="name">Jobsheet: a technician has their own times</field>
        <field name="model_id" ref="model_jobsheet_time" />
        <field name="domain_force">(
            [('user_id', '=', user.id)] if not user.has_group('fieldservice.group_fsm_user') else []
        )</field>
    </record>
    <record id="rule_own_files" model="ir.rule">
        <field name="name">Jobsheet: a technician has their own files</field>
        <field name="model_id" ref="model_jobsheet_file" />
        <field name="domain_force">(
            [('user_id', '=', user.id)] if not user.has_group('fieldservice.group_fsm_user') else []
        )</field>
    </record>
    <record id="rule_own_time_runs" model="ir.rule">
        <field name="name">Jobsheet: a technician has their own unreported time</field>
        <field name="model_id" ref="model_jobsheet_time_run" />
        <field name="domain_force">(
            [('user_id', '=', user.id)] if not user.has_group('fieldservice.group_fsm_user') else []
        )</field>
    </record>
    <record id="rule_own_timesheet" model="ir.rule">
        <field name="name">Jobsheet: a technician has their own timesheet</field>
        <field name="model_id" ref="model_jobsheet_timesheet" />
        <field name="domain_force">(
            [('user_id', '=', user.id)] if not user.has_group('fieldservice.group_fsm_user') else []
        )</field>
    </record>
    <record id="rule_own_documents" model="ir.rule">
        <field name="name">Jobsheet: a technician has the documents of their own orders</field>
        <field name="model_id" ref="model_jobsheet_document" />
        <field name="domain_force">(
            ['|', ('order_id.jobsheet_is_mine', '=', True),
                  ('equipment_id.jobsheet_order_ids.jobsheet_is_mine', '=', True)]
            if not user.has_group('fieldservice.group_fsm_user') else []
        )</field>
    </record>

    <record id="rule_document_company" model="ir.rule">
        <field name="name">Jobsheet: documents by company</field>
        <field name="model_id" ref="model_jobsheet_document" />
        <field name="domain_force">[
            '|', ('order_id.company_id', 'in', company_ids), ('equipment_id.company_id', 'in', company_ids),
        ]</field>
    </record>
    <record id="rule_timesheet_company" model="ir.rule">
        <field name="name">Jobsheet: timesheets by company</field>
        <field name="model_id" ref="model_jobsheet_timesheet" />
        <field name="domain_force">[('company_id', 'in', company_ids)]</field>
    </record>
    <record id="rule_time_run_company" model="ir.rule">
        <field name="name">Jobsheet: unreported time by company</field>
        <field name="model_id" ref="model_jobsheet_time_run" />
        <field name="domain_force">[('order_id.company_id', 'in', company_ids)]</field>
    </record>
    <record id="rule_report_company" model="ir.rule">
        <field name="name">Jobsheet: reports by company</field>
        <field name="model_id" ref="model_jobsheet_report" />
        <field name="domain_force">[('company_id', 'in', company_ids)]</field>
    </record>
    <record id="rule_report_part_company" model="ir.rule">
        <field name="name">Jobsheet: report parts by company</field>
        <field name="model_id" ref="model_jobsheet_report_part" />
        <field name="domain_force">[('report_id.company_id', 'in', company_ids)]</field>
    </record>
    <record id="rule_report_version_company" model="ir.rule">
        <field name="name">Jobsheet: earlier reports by company</field>
        <field name="model_id" ref="model_jobsheet_report_version" />
        <field name="domain_force">[('report_id.company_id', 'in', company_ids)]</field>
    </record>
    <record id="rule_time_company" model="ir.rule">
        <field name="name">Jobsheet: times by company</field>
        <field name="model_id" ref="model_jobsheet_time" />
        <field name="domain_force">[('order_id.company_id', 'in', company_ids)]</field>
    </record>
    <record id="rule_file_company" model="ir.rule">
        <field name="name">Jobsheet: files by company</field>
        <field name="model_id" ref="model_jobsheet_file" />
        <field name="domain_force">[
            '|', ('order_id.company_id', 'in', company_ids),
            '&amp;', ('order_id', '=', False), ('user_id.company_id', 'in', company_ids),
        ]</field>
    </record>
    <record id="rule_command_company" model="ir.rule">
        <field name="name">Jobsheet: commands by company</field>
        <field name="model_id" ref="model_jobsheet_command" />
        <field name="domain_force">[('company_id', 'in', company_ids)]</field>
    </record>
    <record id="rule_device_company" model="ir.rule">
        <field name="name">Jobsheet: devices by company</field>
        <field name="model_id" ref="model_jobsheet_device" />
        <field name="domain_force">[('user_id.company_ids', 'in', company_ids)]</field>
    </record>
    <record id="rule_form_company" model="ir.rule">
        <field name="name">Jobsheet: forms by company</field>
        <field name="model_id" ref="model_jobsheet_form" />
        <field name="domain_force">[('company_id', 'in', company_ids + [False])]</field>
    </record>
    <record id="rule_form_version_company" model="ir.rule">
        <field name="name">Jobsheet: form versions by company</field>
        <field name="model_id" ref="model_jobsheet_form_version" />
        <field name="domain_force">[('form_id.company_id', 'in', company_ids + [False])]</field>
    </record>
    <record id="rule_part_request_company" model="ir.rule">
        <field name="name">Jobsheet: part requests by company</field>
        <field name="model_id" ref="model_jobsheet_part_request" />
        <field name="domain_force">[('company_id', 'in', company_ids)]</field>
    </record>
    <record id="rule_part_company" model="ir.rule">
        <field name="name">Jobsheet: parts by company</field>
        <field name="model_id" ref="model_jobsheet_part" />
        <field name="domain_force">[('company_id', 'in', company_ids + [False])]</field>
    </record>
</odoo>
