<odoo>
    <record id="part_request_list" model="ir.ui.view">
        <field name="model">jobsheet.part.request</field>
        <field name="arch" type="xml">
            <list editable="bottom" decoration-muted="state != 'open'">
                <field name="create_date" string="Received" options="{'show_time': False}" width="90px" />
                <field name="user_id" widget="many2one_avatar_user" />
                <field name="name" width="200px" />
                <field name="sku" optional="show" />
                <field name="quantity" />
                <field name="unit" optional="show" />
                <field name="note" />
                <field name="answer" width="200px" readonly="state != 'open'" />
                <field name="state" widget="badge" decoration-warning="state == 'open'" decoration-success="state == 'supplied'" />
                <button name="action_supply" type="object" string="Supplied" class="btn-link" invisible="state != 'open'" />
                <button name="action_decline" type="object" string="Decline" class="btn-link" invisible="state != 'open'" />
            </list>
        </field>
    </record>
    <record id="part_request_search" model="ir.ui.view">
        <field name="model">jobsheet.part.request</field>
        <field name="arch" type="xml">
            <search>
                <field name="name" filter_domain="['|', ('name', 'ilike', self), ('sku', 'ilike', self)]" />
                <field name="user_id" />
                <filter name="open" string="To Answer" domain="[('state', '=', 'open')]" />
            </search>
        </field>
    </record>
    <record id="action_part_requests" model="ir.actions.act_window">
        <field name="name">Part Requests</field>
        <field name="res_model">jobsheet.part.request</field>
        <field name="view_mode">list</field>
        <field name="context">{"search_default_open": 1}</field>
        <field name="help" type="html">
            <p class="o_view_nocontent_smiling_face">No technician is waiting for a part</p>
        </field>
    </record>
</odoo>
