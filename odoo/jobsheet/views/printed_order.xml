<odoo>
    <!-- Pictures are embedded, so that a PDF made for a mail needs no session to fetch them. -->
    <template id="printed_files">
        <t t-foreach="row.files" t-as="file">
            <t t-set="picture" t-value="file._scaled(900)" />
            <div t-attf-class="me-2 my-1 {{ 'd-inline-block align-top' if picture else '' }}" style="max-width: 100mm; page-break-inside: avoid">
                <img t-if="picture" t-att-src="image_data_uri(picture)" t-att-alt="file.name" style="max-height: 65mm; max-width: 100mm" />
                <t t-else="" t-out="file.name" />
                <div t-if="file.uuid in row.captions" dir="auto" class="small" t-out="row.captions[file.uuid]" />
            </div>
        </t>
    </template>

    <template id="printed_report">
        <h3>Field Report</h3>
        <table class="table table-sm table-borderless o_ignore_layout_styling" style="table-layout: fixed">
            <col style="width: 35%" />
            <col />
            <tr t-foreach="report._printed_rows()" t-as="row" style="page-break-inside: avoid">
                <th t-if="row.heading" colspan="2" class="pt-3 fw-bold border-bottom" t-attf-style="padding-left: {{ row.depth }}em" t-out="row.label" />
                <t t-else="">
                    <td class="text-muted text-break" t-attf-style="padding-left: {{ row.depth }}em" t-out="row.label" />
                    <td class="text-break">
                        <div t-if="row.value" dir="auto" style="white-space: pre-wrap" t-out="row.value" />
                        <div t-if="row.flag" class="fst-italic" t-out="row.flag" />
                        <t t-call="jobsheet.printed_files" />
                    </td>
                </t>
            </tr>
        </table>
    </template>

    <template id="printed_order" inherit_id="fieldservice.report_fsm_order_document">
        <xpath expr="//div[@id='resolution']" position="after">
            <div t-foreach="doc._jobsheet_printed_reports()" t-as="report">
                <t t-call="jobsheet.printed_report" />
            </div>
        </xpath>
    </template>
</odoo>
