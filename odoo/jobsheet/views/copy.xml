<odoo>
    <record id="copy_list" model="ir.ui.view">
        <field name="model">jobsheet.copy</field>
        <field name="arch" type="xml">
            <list>
                <field name="create_date" string="Asked" />
                <field name="order_id" column_invisible="context.get('on_report')" />
                <field name="user_id" widget="many2one_avatar_user" />
                <field name="email_to" />
                <field name="state" widget="badge" decoration-success="state == 'sent'" decoration-danger="state in ('failed', 'uncertain')" decoration-warning="state == 'no_mail_server'" />
                <field name="detail" />
                <button name="action_cancel" type="object" string="Cancel" invisible="stage != 'waiting'" groups="fieldservice.group_fsm_dispatcher" />
            </list>
        </field>
    </record>

    <record id="copy_form" model="ir.ui.view">
        <field name="model">jobsheet.copy</field>
        <field name="arch" type="xml">
            <form>
                <group>
                    <field name="order_id" />
                    <field name="email_to" />
                    <field name="state" />
                    <field name="attempts" />
                    <field name="detail" invisible="not detail" />
                </group>
            </form>
        </field>
    </record>

    <record id="copy_search" model="ir.ui.view">
        <field name="model">jobsheet.copy</field>
        <field name="arch" type="xml">
            <search>
                <field name="order_id" />
                <field name="email_to" />
                <filter name="waiting" string="Waiting" domain="[('stage', 'in', ('waiting', 'sending'))]" />
                <filter name="trouble" string="Failed or Unsure" domain="[('stage', 'in', ('failed', 'uncertain'))]" />
            </search>
        </field>
    </record>

    <record id="action_copies" model="ir.actions.act_window">
        <field name="name">Customers' Copies</field>
        <field name="path">jobsheet-copies</field>
        <field name="res_model">jobsheet.copy</field>
        <field name="view_mode">list,form</field>
    </record>

    <record id="copy_dialog" model="ir.ui.view">
        <field name="model">jobsheet.copy.dialog</field>
        <field name="arch" type="xml">
            <form>
                <field name="report_id" invisible="1" />
                <group>
                    <field name="email_to" required="1" default_focus="1" placeholder="name@example.com" />
                </group>
                <p class="text-muted mb-0">They get a PDF with the answers, photos, parts, time and sign-off, and no office notes.</p>
                <footer>
                    <button name="action_send" type="object" string="Send" class="btn-primary" data-hotkey="q" />
                    <button special="cancel" string="Cancel" data-hotkey="x" />
                </footer>
            </form>
        </field>
    </record>

    <record id="action_send_copy" model="ir.actions.act_window">
        <field name="name">Email the Customer's Copy</field>
        <field name="res_model">jobsheet.copy.dialog</field>
        <field name="view_mode">form</field>
        <field name="target">new</field>
        <field name="context">{"dialog_size": "medium"}</field>
    </record>

    <record id="report_form_copies" model="ir.ui.view">
        <field name="model">jobsheet.report</field>
        <field name="inherit_id" ref="report_form" />
        <field name="arch" type="xml">
            <sheet position="inside">
                <separator string="Customer's Copy" />
                <field name="copy_ids" invisible="not copy_ids" context="{'on_report': True}" />
                <button name="%(action_send_copy)d" type="action" string="Email a Copy" class="btn-secondary" context="{'default_report_id': id}" groups="fieldservice.group_fsm_dispatcher" />
            </sheet>
        </field>
    </record>

    <template id="copy_email">
        <p>Dear customer,</p>
        <p>Our report of the visit for job <t t-out="report.order_id.name" /> is attached.</p>
        <p t-out="report.company_id.name" />
    </template>

    <!-- The page loads nothing, so a scheduled action can print it without asking Odoo for styles. -->
    <template id="copy_page">
        <html>
            <head>
                <meta charset="utf-8" />
                <style>
                    body { margin: 0 15mm; color: #17212b; font: 15px/1.45 "Noto Sans", "DejaVu Sans", Arial, sans-serif; word-wrap: break-word; }
                    table { width: 100%; border-collapse: collapse; table-layout: fixed; font-size: inherit; }
                    td, th { padding: 5px 8px 5px 0; border-bottom: 1px solid #dde2e7; text-align: left; vertical-align: top; }
                    h1 { margin: 0 0 12px; font-size: 24px; }
                    .letterhead td { padding: 0 0 14px; border-bottom: 3px solid #17466e; vertical-align: middle; }
                    .text-muted { color: #5b6672; }
                    .pt-3 { padding-top: 22px; color: #17466e; }
                    .d-inline-block { display: inline-block; margin: 4px 8px 4px 0; vertical-align: top; }
                </style>
            </head>
            <body>
                <t t-set="company" t-value="report.company_id" />
                <table class="letterhead">
                    <tr>
                        <td>
                            <div style="font-size: 19px; font-weight: bold" t-out="company.name" />
                            <div class="text-muted" t-out="' · '.join(it for it in (company.phone, company.email) if it)" />
                        </td>
                        <td style="text-align: right">
                            <t t-set="logo" t-value="company._jobsheet_logo()" />
                            <img t-if="logo" t-att-src="image_data_uri(logo)" style="max-width: 220px; max-height: 64px" />
                        </td>
                    </tr>
                </table>
                <p class="text-muted" style="margin: 18px 0 0">Job report <t t-out="report.order_id.name" /></p>
                <h1 dir="auto" t-out="report.order_id.jobsheet_title or ''" />
                <table>
                    <col style="width: 35%" />
                    <col />
                    <tr t-if="report.partner_id"><td class="text-muted">Customer</td><td t-out="report.partner_id.name" /></tr>
                    <tr t-if="site"><td class="text-muted">Site</td><td t-out="site" /></tr>
                </table>
                <t t-set="rows" t-value="report._customer_rows()" />
                <t t-call="jobsheet.printed_rows" />
            </body>
        </html>
    </template>
</odoo>
