<odoo>
    <!-- Both are internal: a customer who follows the order neither sees them nor is mailed. -->
    <record id="to_technician" model="mail.message.subtype">
        <field name="name">Message to the Technician</field>
        <field name="description">(to the terminal)</field>
        <field name="res_model">fsm.order</field>
        <field name="internal" eval="True" />
        <field name="default" eval="False" />
    </record>
    <record id="from_technician" model="mail.message.subtype">
        <field name="name">Note from the Technician</field>
        <field name="description">(from the terminal)</field>
        <field name="res_model">fsm.order</field>
        <field name="internal" eval="True" />
        <field name="default" eval="True" />
    </record>
</odoo>
