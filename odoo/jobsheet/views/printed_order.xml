<odoo>
    <!-- Pictures are embedded, so that a PDF made for a mail needs no session to fetch them. -->
    <template id="printed_files">
        <t t-foreach="row.files" t-as="file">
            <t t-set="picture" t-value="pictures.get(file.uuid)" />
            <div t-attf-class="me-2 my-1 {{ 'd-inline-block align-top' if picture else '' }}" style="max-width: 100mm; page-break-inside: avoid">
                <img t-if="picture" t-att-src="image_data_uri(picture)" alt="Photo" style="max-height: 65mm; max-width: 100mm" />
                <t t-else="">A file that is kept at our office</t>
                <div t-if="file.uuid in row.captions" dir="auto" class="small" t-out="row.captions[file.uuid]" />
            </div>
        </t>
    </template>

    <template id="printed_rows">
        <t t-set="pictures" t-value="report._customer_pictures()" />
        <div t-foreach="report._unbroken_blocks(rows)" t-as="block" style="page-break-inside: avoid">
            <table class="table table-sm table-borderless o_ignore_layout_styling mb-0" style="table-layout: fixed">
                <col style="width: 35%" />
                <col />
                <tr t-foreach="block" t-as="row">
                    <th t-if="row.heading" colspan="2" class="pt-3 fw-bold border-bottom" t-attf-style="padding-left: {{ row.depth }}em" t-out="row.label" />
                    <t t-else="">
                        <td class="text-muted text-break align-top" t-attf-style="padding-left: {{ row.depth }}em" t-out="row.label" />
                        <td class="text-break">
                            <div t-if="row.value" dir="auto" style="white-space: pre-wrap" t-out="row.value" />
                            <t t-call="jobsheet.printed_files" />
                        </td>
                    </t>
                </tr>
            </table>
        </div>
    </template>

    <template id="printed_order" inherit_id="fieldservice.report_fsm_order_document">
        <xpath expr="//div[@id='resolution']" position="before">
            <t t-set="resolution" t-value="doc._jobsheet_printed_resolution()" />
        </xpath>
        <xpath expr="//div[@id='resolution']" position="attributes">
            <attribute name="t-if">resolution</attribute>
        </xpath>
        <xpath expr="//div[@id='resolution']/p" position="replace">
            <div t-out="resolution" />
        </xpath>
        <xpath expr="//div[@id='resolution']" position="after">
            <div t-foreach="doc._jobsheet_printed_reports()" t-as="report">
                <h3 class="mt-3">Field Report</h3>
                <t t-set="rows" t-value="report._customer_rows(notes_shown_in=resolution)" />
                <t t-call="jobsheet.printed_rows" />
            </div>
        </xpath>
    </template>
</odoo>
