<odoo>
    <record id="document_list" model="ir.ui.view">
        <field name="model">jobsheet.document</field>
        <field name="arch" type="xml">
            <list editable="bottom">
                <control>
                    <create string="Add a document" />
                </control>
                <field name="content" widget="binary" filename="name" />
                <field name="name" column_invisible="1" />
                <field name="create_date" string="Added" />
            </list>
        </field>
    </record>

    <record id="equipment_form" model="ir.ui.view">
        <field name="model">fsm.equipment</field>
        <field name="inherit_id" ref="fieldservice.fsm_equipment_form_view" />
        <field name="arch" type="xml">
            <notebook position="inside">
                <page string="Documents" name="jobsheet_documents" groups="fieldservice.group_fsm_user,jobsheet.group_technician">
                    <p class="text-muted">Technicians get these with every order on this equipment. Files in the chatter stay in the office.</p>
                    <field name="jobsheet_document_ids" />
                </page>
            </notebook>
        </field>
    </record>
</odoo>
