<odoo>
    <menuitem id="menu_reports" parent="fieldservice.operations" action="action_reports" sequence="40" groups="fieldservice.group_fsm_user" />
    <menuitem id="menu_timesheets" parent="fieldservice.operations" action="action_timesheets" sequence="40" groups="fieldservice.group_fsm_user" />
    <menuitem id="menu_time_runs" parent="fieldservice.operations" action="action_time_runs" sequence="40" groups="fieldservice.group_fsm_user" />
    <menuitem id="menu_copies" parent="fieldservice.operations" action="action_copies" sequence="40" groups="fieldservice.group_fsm_user" />
    <menuitem id="menu_review" parent="fieldservice.operations" action="action_review" sequence="41" groups="fieldservice.group_fsm_dispatcher" />
    <menuitem id="menu_part_requests" parent="fieldservice.operations" action="action_part_requests" sequence="41" groups="fieldservice.group_fsm_dispatcher" />
    <menuitem id="menu_devices" parent="fieldservice.operations" action="action_devices" sequence="42" groups="fieldservice.group_fsm_dispatcher" />
    <menuitem id="menu_forms" parent="fieldservice.data" action="action_forms" sequence="91" groups="fieldservice.group_fsm_manager" />
    <menuitem id="menu_parts" parent="fieldservice.data" action="action_parts" sequence="92" groups="fieldservice.group_fsm_manager" />

    <menuitem id="menu_own_work" name="My Work" sequence="11" groups="group_technician" web_icon="jobsheet,static/description/icon.png">
        <menuitem id="menu_own_orders" action="action_own_orders" sequence="10" />
        <menuitem id="menu_own_reports" action="action_own_reports" sequence="20" />
        <menuitem id="menu_own_hours" name="Hours" action="action_timesheets" sequence="30" />
    </menuitem>
</odoo>
