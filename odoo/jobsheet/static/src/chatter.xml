<templates>
    <!-- A dispatcher who answers a technician's note would otherwise write to the customer. -->
    <t t-inherit="mail.Chatter" t-inherit-mode="extension">
        <xpath expr="//Composer" position="after">
            <div t-if="props.threadModel === 'fsm.order'" class="alert alert-info small py-1 px-2 my-2">
                This does not reach the terminal. For that, use <b>Message Technician</b> at the top of the order.
            </div>
        </xpath>
    </t>
</templates>
