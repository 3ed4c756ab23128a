<odoo noupdate="1">
    <record id="sweep_uploads" model="ir.cron">
        <field name="name">Jobsheet: sweep orphan uploads</field>
        <field name="model_id" ref="model_jobsheet_upload" />
        <field name="state">code</field>
        <field name="code">model._sweep()</field>
        <field name="interval_number">1</field>
        <field name="interval_type">days</field>
    </record>
    <record id="send_copies" model="ir.cron">
        <field name="name">Jobsheet: email customers' copies</field>
        <field name="model_id" ref="model_jobsheet_copy" />
        <field name="state">code</field>
        <field name="code">model._send_due()</field>
        <field name="interval_number">5</field>
        <field name="interval_type">minutes</field>
    </record>
</odoo>
