<odoo>
    <record id="message_dialog" model="ir.ui.view">
        <field name="model">jobsheet.message.dialog</field>
        <field name="arch" type="xml">
            <form>
                <field name="order_id" invisible="1" />
                <div class="alert alert-warning" role="status" invisible="not warning">
                    <field name="warning" class="mb-0 w-100" />
                </div>
                <group>
                    <field name="recipients" />
                </group>
                <field name="text" default_focus="1" placeholder="Write to the terminal…" />
                <p class="text-muted mb-0">The customer does not see this. It is kept in the chatter, where answers arrive too.</p>
                <footer>
                    <button name="action_send" type="object" string="Send" class="btn-primary" data-hotkey="q" />
                    <button special="cancel" string="Cancel" data-hotkey="x" />
                </footer>
            </form>
        </field>
    </record>

    <record id="action_message" model="ir.actions.act_window">
        <field name="name">Message Technician</field>
        <field name="res_model">jobsheet.message.dialog</field>
        <field name="view_mode">form</field>
        <field name="target">new</field>
        <field name="context">{"dialog_size": "medium"}</field>
    </record>
</odoo>
