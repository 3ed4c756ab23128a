<odoo>
    <record id="worker_form" model="ir.ui.view">
        <field name="model">fsm.person</field>
        <field name="inherit_id" ref="jobsheet.worker_form" />
        <field name="arch" type="xml">
            <notebook position="inside">
                <page string="Van Stock" name="jobsheet_stock" groups="stock.group_stock_user">
                    <group>
                        <field name="jobsheet_van_id" options="{'no_create': True}" placeholder="No stock is kept for this worker" />
                    </group>
                    <button name="action_jobsheet_create_van" type="object" string="Create a Van" class="btn-secondary" invisible="jobsheet_van_id" groups="stock.group_stock_manager" />
                    <button name="action_jobsheet_count_van" type="object" string="Count the Van" class="btn-secondary" invisible="not jobsheet_van_id" />
                    <p class="text-muted mt-3">
                        A part on a report moves the product whose Reference is the part's SKU, if its inventory is tracked.
                    </p>
                </page>
            </notebook>
        </field>
    </record>
</odoo>
