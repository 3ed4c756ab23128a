<odoo>
    <record id="discrepancy_list" model="ir.ui.view">
        <field name="model">jobsheet.stock.discrepancy</field>
        <field name="arch" type="xml">
            <list>
                <field name="create_date" string="Received" optional="hide" />
                <field name="user_id" widget="many2one_avatar_user" />
                <field name="order_id" widget="many2one" />
                <field name="product_id" width="220px" widget="many2one" />
                <field name="used" />
                <field name="left" invisible="failure" />
                <field name="reason" width="130px" widget="badge" decoration-danger="reason == 'shortage'" decoration-warning="reason != 'shortage'" />
                <field name="crossed_count" optional="show" />
                <field name="failure" optional="show" />
                <button name="action_already_counted" type="object" string="Already Counted" class="btn-link" invisible="not crossed_count" groups="stock.group_stock_user" confirm="The count had left these parts out already. Undo this report's move?" />
                <button name="action_dismiss" type="object" string="Dismiss" class="btn-link" />
            </list>
        </field>
    </record>
    <record id="action_discrepancies" model="ir.actions.act_window">
        <field name="name">Stock Review</field>
        <field name="res_model">jobsheet.stock.discrepancy</field>
        <field name="view_mode">list</field>
        <field name="domain">[("reason", "!=", False)]</field>
        <field name="help" type="html">
            <p class="o_view_nocontent_smiling_face">The vans add up</p>
            <p>A report is listed here if it used more than its van had, or was made before a count and arrived after it.</p>
        </field>
    </record>
    <menuitem id="menu_discrepancies" parent="fieldservice.operations" action="action_discrepancies" sequence="41" groups="fieldservice.group_fsm_dispatcher" />
</odoo>
