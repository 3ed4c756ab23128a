<odoo>
    <record id="return_dialog" model="ir.ui.view">
        <field name="model">jobsheet.return.dialog</field>
        <field name="arch" type="xml">
            <form>
                <field name="note" placeholder="What should the technician correct?" />
                <footer>
                    <button name="action_return" type="object" string="Return" class="btn-primary" />
                    <button special="cancel" string="Cancel" />
                </footer>
            </form>
        </field>
    </record>
    <record id="action_return" model="ir.actions.act_window">
        <field name="name">Return to the Technician</field>
        <field name="res_model">jobsheet.return.dialog</field>
        <field name="view_mode">form</field>
        <field name="target">new</field>
        <field name="context">{"dialog_size": "medium"}</field>
    </record>

    <record id="review_list" model="ir.ui.view">
        <field name="model">jobsheet.command</field>
        <field name="arch" type="xml">
            <list decoration-muted="state not in ('open', 'returned')">
                <header>
                    <button name="action_accept" type="object" string="Accept" />
                    <button name="%(action_return)d" type="action" string="Return" />
                    <button name="action_dismiss" type="object" string="Dismiss" confirm="This work will never be applied. Dismiss it?" />
                </header>
                <field name="create_date" string="Received" />
                <field name="user_id" widget="many2one_avatar_user" />
                <field name="kind" />
                <field name="subject" />
                <field name="reason" />
                <field name="detail" optional="show" />
                <field name="company_id" groups="base.group_multi_company" optional="hide" />
                <field name="state" widget="badge" decoration-warning="state == 'open'" decoration-info="state == 'returned'" decoration-success="state == 'accepted'" />
            </list>
        </field>
    </record>

    <!-- For a phone, on which the list's columns do not fit. -->
    <record id="review_kanban" model="ir.ui.view">
        <field name="model">jobsheet.command</field>
        <field name="arch" type="xml">
            <kanban>
                <templates>
                    <t t-name="card">
                        <div class="d-flex justify-content-between align-items-start gap-2">
                            <field name="display_name" class="fw-bold" />
                            <field name="state" widget="badge" decoration-warning="state == 'open'" decoration-info="state == 'returned'" decoration-success="state == 'accepted'" />
                        </div>
                        <field name="reason" />
                        <field name="detail" class="text-muted" />
                        <footer class="justify-content-between text-muted">
                            <field name="user_id" />
                            <field name="create_date" />
                        </footer>
                    </t>
                </templates>
            </kanban>
        </field>
    </record>

    <record id="review_form" model="ir.ui.view">
        <field name="model">jobsheet.command</field>
        <field name="arch" type="xml">
            <form disable_autofocus="1">
                <header>
                    <button name="action_accept" type="object" string="Accept" class="btn-primary" invisible="state not in ('open', 'returned') or address_to_check" />
                    <button name="action_check_address" type="object" string="Accept…" class="btn-primary" invisible="state not in ('open', 'returned') or not address_to_check" />
                    <button name="%(action_return)d" type="action" string="Return" invisible="state != 'open'" />
                    <button name="action_dismiss" type="object" string="Dismiss" confirm="This work will never be applied. Dismiss it?" invisible="state not in ('open', 'returned')" />
                    <field name="state" widget="statusbar" statusbar_visible="open" />
                </header>
                <sheet>
                    <h1><field name="display_name" /></h1>
                    <div class="alert alert-warning" role="status" invisible="not reason">
                        <field name="reason" class="d-block fw-bolder mb-0" />
                        <field name="detail" class="w-auto mb-0" invisible="not detail" />
                    </div>
                    <div class="alert alert-info" role="status" invisible="not activities_left or state not in ('open', 'returned')">
                        Accept files the report and leaves the order open, as Needs Return, because these required activities are still to do:
                        <field name="activities_left" class="fw-bold w-auto mb-0" />
                    </div>
                    <field name="changes_html" invisible="not changes_html" />
                    <field name="amends_html" invisible="not amends_html" />
                    <group>
                        <group>
                            <field name="user_id" widget="many2one_avatar_user" />
                            <field name="device_id" />
                            <field name="order_id" invisible="not order_id" />
                            <field name="partner_id" invisible="not partner_id" />
                        </group>
                        <group>
                            <field name="made_at" />
                            <field name="create_date" string="Received" />
                            <field name="carried_by_id" invisible="not carried_by_id" />
                            <field name="ruled_by_id" invisible="not ruled_by_id" />
                            <field name="ruled_at" invisible="not ruled_at" />
                            <field name="note" invisible="not note" />
                        </group>
                    </group>
                    <group>
                        <group string="What the Technician Sent">
                            <field name="theirs_html" nolabel="1" colspan="2" />
                        </group>
                        <group string="What the Office Has Now">
                            <field name="ours_html" nolabel="1" colspan="2" />
                        </group>
                    </group>
                </sheet>
            </form>
        </field>
    </record>

    <record id="review_search" model="ir.ui.view">
        <field name="model">jobsheet.command</field>
        <field name="arch" type="xml">
            <search>
                <field name="order_id" />
                <field name="user_id" />
                <field name="uuid" />
                <filter name="open" string="To Review" domain="[('state', '=', 'open')]" />
                <filter name="returned" string="Returned" domain="[('state', '=', 'returned')]" />
                <filter name="settled" string="Settled" domain="[('state', 'not in', ('open', 'returned'))]" />
                <filter name="by_user" string="Technician" context="{'group_by': 'user_id'}" />
                <filter name="by_reason" string="Reason" context="{'group_by': 'reason'}" />
            </search>
        </field>
    </record>

    <record id="action_review" model="ir.actions.act_window">
        <field name="name">Review</field>
        <field name="path">jobsheet-review</field>
        <field name="res_model">jobsheet.command</field>
        <field name="view_mode">list,kanban,form</field>
        <field name="domain">[("state", "!=", False)]</field>
        <field name="context">{"search_default_open": 1}</field>
        <field name="help" type="html">
            <p class="o_view_nocontent_smiling_face">Nothing to review</p>
            <p>Work that a terminal sent and that could not be applied waits here, with its files.</p>
        </field>
    </record>
</odoo>
