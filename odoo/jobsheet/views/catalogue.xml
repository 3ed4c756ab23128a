<odoo>
    <record id="form_upload" model="ir.ui.view">
        <field name="model">jobsheet.form.upload</field>
        <field name="arch" type="xml">
            <form>
                <p class="text-muted">Make the file from an XLSForm with <code>jobsheet form compile</code>.</p>
                <group>
                    <field name="file_name" invisible="1" />
                    <field name="file" filename="file_name" options="{'accepted_file_extensions': '.json'}" />
                    <field name="template_id" />
                </group>
                <footer>
                    <button name="action_publish" type="object" string="Publish" class="btn-primary" />
                    <button special="cancel" string="Cancel" />
                </footer>
            </form>
        </field>
    </record>
    <record id="action_form_upload" model="ir.actions.act_window">
        <field name="name">Upload a Compiled Form</field>
        <field name="res_model">jobsheet.form.upload</field>
        <field name="view_mode">form</field>
        <field name="target">new</field>
        <field name="context">{"dialog_size": "medium"}</field>
    </record>

    <record id="form_list" model="ir.ui.view">
        <field name="model">jobsheet.form</field>
        <field name="arch" type="xml">
            <list create="0">
                <header>
                    <button name="%(action_form_upload)d" type="action" string="Upload" class="btn-primary" display="always" />
                </header>
                <field name="name" />
                <field name="title" />
                <field name="template_ids" widget="many2many_tags" />
                <field name="write_date" string="Published" />
                <field name="company_id" groups="base.group_multi_company" />
            </list>
        </field>
    </record>
    <record id="form_form" model="ir.ui.view">
        <field name="model">jobsheet.form</field>
        <field name="arch" type="xml">
            <form create="0" duplicate="0">
                <sheet>
                    <widget name="web_ribbon" title="Archived" bg_color="text-bg-danger" invisible="active" />
                    <h1><field name="name" /></h1>
                    <group>
                        <field name="title" />
                        <field name="version_id" options="{'no_open': True}" />
                        <field name="template_ids" widget="many2many_tags" />
                        <field name="company_id" groups="base.group_multi_company" />
                    </group>
                    <field name="version_ids">
                        <list>
                            <field name="display_name" string="Version" />
                            <field name="title" />
                            <field name="name" optional="hide" />
                            <field name="create_date" string="Published" />
                            <field name="create_uid" string="By" />
                        </list>
                    </field>
                </sheet>
            </form>
        </field>
    </record>
    <record id="form_search" model="ir.ui.view">
        <field name="model">jobsheet.form</field>
        <field name="arch" type="xml">
            <search>
                <field name="name" />
                <filter name="archived" string="Archived" domain="[('active', '=', False)]" />
            </search>
        </field>
    </record>
    <record id="action_forms" model="ir.actions.act_window">
        <field name="name">Terminal Forms</field>
        <field name="path">jobsheet-forms</field>
        <field name="res_model">jobsheet.form</field>
        <field name="view_mode">list,form</field>
        <field name="domain">[("checklist", "=", False)]</field>
        <field name="help" type="html">
            <p class="o_view_nocontent_smiling_face">No form is published</p>
            <p>Until one is, each order gets a checklist of its activities.</p>
        </field>
    </record>

    <record id="part_list" model="ir.ui.view">
        <field name="model">jobsheet.part</field>
        <field name="arch" type="xml">
            <list editable="bottom">
                <field name="sku" />
                <field name="name" />
                <field name="barcode" />
                <field name="unit" />
                <field name="company_id" groups="base.group_multi_company" />
            </list>
        </field>
    </record>
    <record id="action_parts" model="ir.actions.act_window">
        <field name="name">Parts Catalogue</field>
        <field name="path">jobsheet-parts</field>
        <field name="res_model">jobsheet.part</field>
        <field name="view_mode">list</field>
        <field name="help" type="html">
            <p class="o_view_nocontent_smiling_face">Add the parts that technicians can pick</p>
            <p>With Inventory, a part moves the product whose Reference is its SKU.</p>
        </field>
    </record>
</odoo>
