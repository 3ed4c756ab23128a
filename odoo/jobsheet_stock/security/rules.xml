<odoo>
    <record id="rule_discrepancy_company" model="ir.rule">
        <field name="name">Jobsheet: stock review by company</field>
        <field name="model_id" ref="model_jobsheet_stock_discrepancy" />
        <field name="domain_force">[('report_id.company_id', 'in', company_ids)]</field>
    </record>
</odoo>
