<odoo>
    <record id="order_form" model="ir.ui.view">
        <field name="model">fsm.order</field>
        <field name="inherit_id" ref="fieldservice.fsm_order_form" />
        <field name="arch" type="xml">
            <xpath expr="//button[@id='action_cancel']" position="before">
                <button name="%(action_message)d" type="action" string="Message Technician" context="{'default_order_id': id}" groups="fieldservice.group_fsm_dispatcher" />
            </xpath>
            <div class="oe_title" position="before">
                <div class="alert alert-danger" role="status" invisible="not jobsheet_is_declined" groups="fieldservice.group_fsm_user_own">
                    A technician has declined this order. It stays theirs until you assign it to someone else.
                </div>
                <div class="alert alert-info" role="status" invisible="not jobsheet_originals_to_come" groups="fieldservice.group_fsm_user,jobsheet.group_technician">
                    Original photos still to come from the terminal: <field name="jobsheet_originals_to_come" class="fw-bold w-auto mb-0" />. Their viewing copies are under Field Reports.
                </div>
                <div class="alert alert-warning" role="status" invisible="not jobsheet_review_ids" groups="fieldservice.group_fsm_dispatcher">
                    Work from the field could not be applied to this order.
                    <button name="action_jobsheet_review" type="object" string="Review it" class="btn-link p-0 align-baseline" />
                </div>
                <div class="alert alert-warning" role="status" invisible="not jobsheet_delivery_warning" groups="fieldservice.group_fsm_user_own">
                    <field name="jobsheet_delivery_warning" class="mb-0 w-100" />
                </div>
            </div>
            <!-- A technician cannot read workers, or use OCA's signing dialog. -->
            <xpath expr="//button[@id='action_sign_1']" position="attributes">
                <attribute name="groups">fieldservice.group_fsm_user_own</attribute>
            </xpath>
            <xpath expr="//button[@id='action_sign_2']" position="attributes">
                <attribute name="groups">fieldservice.group_fsm_user_own</attribute>
            </xpath>
            <group name="request_workers" position="attributes">
                <attribute name="groups">fieldservice.group_fsm_user_own</attribute>
            </group>
            <xpath expr="//div[hasclass('oe_title')]/h1" position="after">
                <h3><field name="jobsheet_title" placeholder="Summary, as the terminal lists it" class="w-100" /></h3>
            </xpath>
            <xpath expr="//sheet/group/group/field[@name='priority']" position="before">
                <field name="jobsheet_form_id" options="{'no_create': True}" placeholder="The template's, or a checklist" />
                <field name="jobsheet_parent_id" invisible="not jobsheet_parent_id" />
                <field name="jobsheet_author_id" string="Raised By" invisible="not jobsheet_author_id" />
            </xpath>
            <field name="scheduled_date_start" position="after">
                <field name="jobsheet_day" invisible="not jobsheet_day" />
            </field>
            <xpath expr="//sheet/group/group/field[@name='person_id']" position="after">
                <field name="jobsheet_crew_ids" widget="many2many_tags" options="{'no_create': True}" domain="[('id', '!=', person_id), ('active', '=', True)]" placeholder="Others who get this order" groups="fieldservice.group_fsm_user_own" />
                <field name="jobsheet_progress" widget="badge" invisible="jobsheet_progress == 'scheduled'" decoration-success="jobsheet_progress == 'completed'" decoration-warning="jobsheet_progress in ('needs_return', 'no_access')" decoration-info="jobsheet_progress in ('travelling', 'in_progress')" />
                <label for="jobsheet_response" invisible="not jobsheet_response" />
                <div invisible="not jobsheet_response">
                    <field name="jobsheet_response" widget="badge" decoration-danger="jobsheet_response == 'declined'" decoration-warning="jobsheet_response == 'undelivered'" decoration-info="jobsheet_response == 'seen'" decoration-success="jobsheet_response == 'accepted'" class="mb-1" />
                    <field name="jobsheet_response_details" class="d-block text-muted" invisible="not jobsheet_crew_ids and not jobsheet_is_declined" groups="fieldservice.group_fsm_user_own" />
                </div>
                <field name="jobsheet_delivery" invisible="not jobsheet_delivery or is_closed" />
            </xpath>
            <page name="execution_page" position="after">
                <page string="Documents" name="jobsheet_documents" groups="fieldservice.group_fsm_user,jobsheet.group_technician">
                    <p class="text-muted">The order's technicians get these on their terminals. Files in the chatter stay in the office.</p>
                    <field name="jobsheet_document_ids" />
                    <separator string="From the Equipment" invisible="not jobsheet_equipment_document_ids" />
                    <field name="jobsheet_equipment_document_ids" invisible="not jobsheet_equipment_document_ids" />
                </page>
                <page string="Field Reports" name="jobsheet" groups="fieldservice.group_fsm_user,jobsheet.group_technician">
                    <field name="jobsheet_report_ids" readonly="1" context="{'on_order': True}" />
                    <separator string="Time Not in a Report" invisible="not jobsheet_time_run_ids" />
                    <field name="jobsheet_time_run_ids" readonly="1" context="{'on_order': True}" invisible="not jobsheet_time_run_ids" />
                    <separator string="Time Events" invisible="not jobsheet_time_ids" />
                    <field name="jobsheet_time_ids" readonly="1" invisible="not jobsheet_time_ids" />
                    <separator string="Files" invisible="not jobsheet_file_ids" />
                    <field name="jobsheet_file_ids" readonly="1" invisible="not jobsheet_file_ids" />
                </page>
            </page>
        </field>
    </record>

    <!-- A technician settles activities by a report. -->
    <record id="order_form_activities" model="ir.ui.view">
        <field name="model">fsm.order</field>
        <field name="inherit_id" ref="fieldservice_activity.view_fsm_order_form_add_activity" />
        <field name="arch" type="xml">
            <xpath expr="//field[@name='order_activity_ids']//button[@name='action_done']" position="attributes">
                <attribute name="groups">fieldservice.group_fsm_user</attribute>
            </xpath>
            <xpath expr="//field[@name='order_activity_ids']//button[@name='action_cancel']" position="attributes">
                <attribute name="groups">fieldservice.group_fsm_user</attribute>
            </xpath>
        </field>
    </record>

    <record id="order_list" model="ir.ui.view">
        <field name="model">fsm.order</field>
        <field name="inherit_id" ref="fieldservice.fsm_order_list_view" />
        <field name="arch" type="xml">
            <field name="name" position="after">
                <field name="jobsheet_title" optional="show" />
            </field>
            <field name="stage_id" position="before">
                <field name="priority" widget="priority" optional="show" />
                <field name="jobsheet_response" widget="badge" decoration-danger="jobsheet_response == 'declined'" decoration-warning="jobsheet_response == 'undelivered'" decoration-info="jobsheet_response == 'seen'" decoration-success="jobsheet_response == 'accepted'" optional="show" />
                <field name="jobsheet_progress" optional="show" />
            </field>
        </field>
    </record>

    <record id="order_search" model="ir.ui.view">
        <field name="model">fsm.order</field>
        <field name="inherit_id" ref="fieldservice.fsm_order_search_view" />
        <field name="arch" type="xml">
            <!-- OCA's domain calls str(), which the web client cannot evaluate. -->
            <field name="name" position="attributes">
                <attribute name="string">Number or Summary</attribute>
                <attribute name="filter_domain">['|', ('name', 'ilike', self), ('jobsheet_title', 'ilike', self)]</attribute>
            </field>
            <filter name="unscheduled" position="after">
                <filter name="jobsheet_declined" string="Declined" domain="[('jobsheet_is_declined', '=', True)]" />
                <filter name="jobsheet_to_assign" string="Follow-ups to Assign" domain="[('jobsheet_author_id', '!=', False), ('person_id', '=', False), ('stage_id.is_closed', '=', False)]" />
            </filter>
        </field>
    </record>

    <record id="worker_form" model="ir.ui.view">
        <field name="model">fsm.person</field>
        <field name="inherit_id" ref="fieldservice.fsm_person_form" />
        <field name="arch" type="xml">
            <xpath expr="//header/*[1]" position="before">
                <button name="action_jobsheet_invite" type="object" string="Enrol a Terminal" class="btn-primary" invisible="not jobsheet_may_work" groups="fieldservice.group_fsm_dispatcher" />
                <button name="action_jobsheet_make_technician" type="object" string="Make Technician" invisible="jobsheet_may_work or not id" groups="base.group_erp_manager" confirm="This worker gets an Odoo user, if they have none, with the right to work on their own orders from a terminal." />
            </xpath>
            <notebook position="inside">
                <page string="Terminals" name="jobsheet" groups="fieldservice.group_fsm_dispatcher">
                    <p class="text-muted" invisible="jobsheet_may_work">
                        Before a terminal can be enrolled, an administrator must choose Make Technician here.
                    </p>
                    <field name="jobsheet_device_ids" />
                </page>
            </notebook>
        </field>
    </record>

    <record id="template_form" model="ir.ui.view">
        <field name="model">fsm.template</field>
        <field name="inherit_id" ref="fieldservice.fsm_template_form_view" />
        <field name="arch" type="xml">
            <field name="duration" position="after">
                <field name="jobsheet_form_id" options="{'no_create': True}" placeholder="A checklist of the activities" />
            </field>
        </field>
    </record>

    <record id="settings_form" model="ir.ui.view">
        <field name="model">res.config.settings</field>
        <field name="inherit_id" ref="fieldservice.res_config_settings_view_form" />
        <field name="arch" type="xml">
            <block name="locations_setting_container" position="before">
                <block title="Terminals" name="jobsheet">
                    <setting help="Days for which terminals keep confirmed work and closed jobs. Keep it longer than the age of any backup that you might restore.">
                        <field name="jobsheet_retention_days" />
                    </setting>
                    <setting company_dependent="1" help="A report waits for its photos at full size. Otherwise it arrives with viewing copies, and the originals follow.">
                        <field name="jobsheet_originals_first" />
                    </setting>
                </block>
            </block>
        </field>
    </record>
</odoo>
