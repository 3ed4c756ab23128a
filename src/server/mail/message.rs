//! A customer's copy as an email: plain text, and the page with its pictures beside it.

use std::time::UNIX_EPOCH;

use lettre::message::header::{ContentTransferEncoding, ContentType};
use lettre::message::{Attachment, Mailbox, Message, MultiPart, SinglePart};

use crate::common::{Now, Time};
use crate::formats::{CopyEmail, CustomerCopy};
use crate::server::Error;
use crate::server::records::copies::CopyRow;

pub(super) fn compose(
    content: &CustomerCopy,
    copy: &CopyRow,
    from: &str,
    now: &Now,
) -> Result<Vec<u8>, Error> {
    let CopyEmail { subject, text, html, pictures } = content.email()?;
    let mut page = MultiPart::related().singlepart(part(ContentType::TEXT_HTML, html));
    for (content_id, picture) in pictures {
        let media_type = ContentType::parse(&picture.media_type.to_string()).map_err(unmade)?;
        page = page.singlepart(Attachment::new_inline(content_id).body(picture.bytes, media_type));
    }
    let body =
        MultiPart::alternative().singlepart(part(ContentType::TEXT_PLAIN, text)).multipart(page);

    let firm = Some(content.firm.clone()).filter(|name| !name.is_empty());
    let sender = Mailbox::new(firm, from.parse().map_err(unmade)?);
    // If a copy should ever go twice, mail programs can tell that it is one message.
    let message_id = format!("<{}@{}>", copy.id, sender.email.domain());
    let message = Message::builder()
        .from(sender)
        .to(Mailbox::new(None, copy.to.parse().map_err(unmade)?))
        .subject(subject)
        .message_id(Some(message_id))
        .date(UNIX_EPOCH + now.time().since(Time::from_millis(0)))
        .multipart(body);
    Ok(message.map_err(unmade)?.formatted())
}

/// Quoted-printable is plain ASCII in short lines, which every mail server takes.
fn part(media_type: ContentType, text: String) -> SinglePart {
    let encoding = ContentTransferEncoding::QuotedPrintable;
    SinglePart::builder().header(media_type).header(encoding).body(text)
}

fn unmade(cause: impl std::fmt::Display) -> Error {
    Error::Refused(format!("the email cannot be made: {cause}").into())
}
