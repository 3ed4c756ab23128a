<odoo>
    <!-- Both are internal: a customer who follows the order neither sees them nor is mailed. -->
    <record id="to_technician" model="mail.message.subtype">
        <field name="name">Message to the Technician</field>
        <field name="description">To the technician</field>
        <field name="res_model">fsm.order</field>
        <field name="internal" eval="True" />
        <field name="default" eval="False" />
    </record>
    <record id="from_technician" model="mail.message.subtype">
        <field name="name">Note from the Technician</field>
        <field name="description">From the terminal</field>
        <field name="res_model">fsm.order</field>
        <field name="internal" eval="True" />
        <field name="default" eval="True" />
    </record>
</odoo>
