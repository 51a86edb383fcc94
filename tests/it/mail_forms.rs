//! One move file, as mail programs, editors and forums pass it on.

use std::io::{Cursor, Write};

use lettre::message::header::{ContentTransferEncoding as Transfer, ContentType};
use lettre::message::{Attachment, Body, MultiPart, SinglePart};
use mail_builder::MessageBuilder;

pub fn utf16(text: &str, bytes: fn(u16) -> [u8; 2]) -> Vec<u8> {
    text.encode_utf16().flat_map(bytes).collect()
}

pub fn ansi(text: &str) -> Vec<u8> {
    encoding_rs::WINDOWS_1252.encode(text).0.into()
}

pub fn zip(files: &[(&str, &[u8])]) -> Vec<u8> {
    let mut zip = zip::ZipWriter::new(Cursor::new(Vec::new()));
    for (name, bytes) in files {
        zip.start_file(*name, zip::write::SimpleFileOptions::default())
            .unwrap();
        zip.write_all(bytes).unwrap();
    }
    zip.finish().unwrap().into_inner()
}

/// A compound file with one property, named as in [MS-OXMSG].
fn outlook(stream: &str, bytes: &[u8]) -> Vec<u8> {
    let mut file = cfb::CompoundFile::create(Cursor::new(Vec::new())).unwrap();
    file.create_storage("__attach_version1.0_#00000000")
        .unwrap();
    file.create_stream(stream)
        .unwrap()
        .write_all(bytes)
        .unwrap();
    file.into_inner().into_inner()
}

pub fn each_line(text: &str, before: &str, after: &str) -> String {
    text.lines()
        .map(|line| format!("{before}{line}{after}"))
        .collect()
}

fn wrapped(text: &str, width: usize) -> String {
    let flat: Vec<char> = text.replace('\n', " ").chars().collect();
    flat.chunks(width)
        .map(|line| String::from_iter(line) + "\n")
        .collect()
}

fn builder() -> MessageBuilder<'static> {
    MessageBuilder::new()
        .from(("Zoë", "zoe@example.org"))
        .to("bob@example.org")
        .subject("Ihr Zug, Général")
}

fn built(mail: MessageBuilder<'_>) -> Vec<u8> {
    mail.write_to_vec().unwrap()
}

fn letter() -> lettre::message::MessageBuilder {
    let address = |text: &str| text.parse().unwrap();
    lettre::Message::builder()
        .from(address("zoe@example.org"))
        .to(address("bob@example.org"))
        .subject("Your move")
}

fn part(media_type: &str, bytes: impl Into<Vec<u8>>, transfer: Transfer) -> SinglePart {
    let body = Body::new_with_encoding(bytes.into(), transfer).unwrap();
    SinglePart::builder()
        .header(ContentType::parse(media_type).unwrap())
        .body(body)
}

fn single(media_type: &str, bytes: impl Into<Vec<u8>>, transfer: Transfer) -> Vec<u8> {
    letter()
        .singlepart(part(media_type, bytes, transfer))
        .unwrap()
        .formatted()
}

fn with_part(part: SinglePart) -> Vec<u8> {
    let parts = MultiPart::mixed().singlepart(SinglePart::plain("See below.".to_owned()));
    letter()
        .multipart(parts.singlepart(part))
        .unwrap()
        .formatted()
}

fn forwarded(mail: Vec<u8>, transfer: Transfer) -> Vec<u8> {
    with_part(part("message/rfc822", mail, transfer))
}

fn mailbox(mails: &[&[u8]]) -> Vec<u8> {
    let entry = |mail: &&[u8]| {
        [
            b"From zoe@example.org Sun Apr  6 05:00:00 2025\n",
            *mail,
            b"\n\n",
        ]
        .concat()
    };
    mails.iter().flat_map(entry).collect()
}

/// `older` is an earlier move of the same game.
pub fn forms(text: &str, older: &str) -> Vec<(&'static str, Vec<u8>)> {
    const PLAIN: &str = "text/plain; charset=utf-8";
    let crlf = text.replace('\n', "\r\n");
    let pretty = text
        .replace("-----", "—–")
        .replace('\'', "’")
        .replace(' ', "\u{a0}");
    let chatty = format!(
        "Hi Bob,\n\nFrom here on it's war: 2 < 3 & a=b.\n\n{text}\n-- \nZoë, sent from my phone\n"
    );
    let escaped = text
        .replace('+', "&#43;")
        .replace('/', "&#x2F;")
        .replace('\'', "&#39;")
        .replace(' ', "&nbsp;");
    let gmail = format!(
        "<div dir=\"ltr\">{}</div>",
        each_line(&escaped, "<div>", "<wbr></div>")
    );
    let word = format!(
        "<html><head><style><!-- p.MsoNormal {{margin:0}} --></style></head><body><!--[if gte mso 9]><xml></xml><![endif]-->{}</body></html>",
        each_line(
            &escaped,
            "<p class=MsoNormal><span\nstyle='font-size:11.0pt'>",
            "<o:p></o:p></span></p>\n"
        ),
    );
    let docx = format!(
        "<?xml version=\"1.0\"?><w:document>{}</w:document>",
        each_line(text, "<w:p><w:r><w:t>", "</w:t></w:r></w:p>")
    );
    let rtf = |end| {
        format!(
            "{{\\rtf1\\ansi{{\\fonttbl\\f0 Helvetica;}}\\f0\\fs24 \\cf0 {}}}",
            each_line(&text.replace("--", "\\'97"), "", end)
        )
    };
    let quoted_older = each_line(older, "> ", "\n");
    let clipped = |text: &str| text[..text.len() - 100].to_owned() + "\n[Message clipped]\n";
    let attached = built(builder().text_body("Attached.").attachment(
        "application/octet-stream",
        "turn.adj",
        text.as_bytes(),
    ));
    let quoted_printable = single(PLAIN, wrapped(&pretty, 300), Transfer::QuotedPrintable);
    let source = String::from_utf8(quoted_printable.clone()).unwrap();
    let talk = built(builder().text_body("No move today."));
    let alternative = MultiPart::alternative_plain_html(chatty.clone(), gmail.clone());
    let as_text =
        Attachment::new("turn.adj.txt".into()).body(crlf.clone(), ContentType::TEXT_PLAIN);
    vec![
        ("as it was written", text.into()),
        ("CRLF", crlf.clone().into()),
        ("CR", text.replace('\n', "\r").into()),
        ("double spaced", text.replace('\n', "\r\r\n\n").into()),
        ("UTF-8 with a BOM", format!("\u{feff}{crlf}").into()),
        (
            "UTF-16 from PowerShell",
            utf16(&format!("\u{feff}{crlf}"), u16::to_le_bytes),
        ),
        (
            "UTF-16 big-endian",
            utf16(&format!("\u{feff}{pretty}"), u16::to_be_bytes),
        ),
        ("UTF-16 with no BOM", utf16(&pretty, u16::to_le_bytes)),
        ("ANSI with pretty dashes", ansi(&pretty)),
        ("pretty dashes and no-break spaces", pretty.clone().into()),
        ("quoted", each_line(text, "> ", "\n").into()),
        (
            "quoted thrice and wrapped",
            each_line(&wrapped(&each_line(text, ">> ", "\n"), 50), "> ", "\n").into(),
        ),
        ("indented", each_line(text, "\t  ", "  \n").into()),
        ("wrapped at 37", wrapped(text, 37).into()),
        ("on one line", text.replace('\n', " ").into()),
        (
            "with zero-width breaks",
            wrapped(text, 20).replace('\n', "\u{200b}\u{ad}").into(),
        ),
        ("with talk around it", chatty.clone().into()),
        (
            "without its summary",
            text[text.find("-----BEGIN ADJUTANT MOVE").unwrap()..].into(),
        ),
        (
            "in a forum post",
            format!("[quote=\"Zoë\"][code]{text}[/code][/quote]").into(),
        ),
        (
            "above a quoted older move",
            format!("{text}\nOn Sunday, Zoë wrote:\n{quoted_older}").into(),
        ),
        (
            "below a clipped older move",
            format!("{}\n{text}", clipped(&quoted_older)).into(),
        ),
        (
            "below talk that looks like HTML",
            format!("Your <br> broke: 2 < 3, a<b, <!-- and <head>\n{text}\n{quoted_older}").into(),
        ),
        ("a saved web page", word.clone().into()),
        ("RTF from TextEdit", rtf("\\\n").into()),
        ("RTF from WordPad", rtf("\\par\r\n").into()),
        (
            "a Word document",
            zip(&[("word/document.xml", docx.as_bytes())]),
        ),
        (
            "zipped",
            zip(&[
                ("photo.jpg", &[0xFF, 0xD8, 0xFF, 0]),
                ("turn.adj", text.as_bytes()),
            ]),
        ),
        ("mail-builder: body", built(builder().text_body(&chatty))),
        (
            "mail-builder: HTML only",
            built(builder().html_body(&gmail)),
        ),
        ("mail-builder: attachment", attached.clone()),
        (
            "mail-builder: zipped attachment",
            built(builder().attachment(
                "application/zip",
                "turn.zip",
                zip(&[("turn.adj", text.as_bytes())]),
            )),
        ),
        (
            "mail-builder: clipped body and attachment",
            built(builder().text_body(clipped(text)).attachment(
                "application/octet-stream",
                "turn.adj",
                text.as_bytes(),
            )),
        ),
        (
            "lettre: base64",
            single(PLAIN, chatty.clone(), Transfer::Base64),
        ),
        ("lettre: quoted-printable", quoted_printable.clone()),
        (
            "lettre: quoted-printable and a list's footer",
            [&quoted_printable[..], b"\r\n===== a=z =====\r\n"].concat(),
        ),
        (
            "lettre: base64 and a list's footer",
            [
                &single(PLAIN, text, Transfer::Base64)[..],
                b"\r\n-- \r\nwargames@example.org\r\n",
            ]
            .concat(),
        ),
        (
            "lettre: Windows-1252",
            single(
                "text/plain; charset=windows-1252",
                ansi(&pretty),
                Transfer::QuotedPrintable,
            ),
        ),
        (
            "lettre: Outlook's HTML",
            single("text/html", word, Transfer::QuotedPrintable),
        ),
        (
            "lettre: plain and HTML",
            letter().multipart(alternative).unwrap().formatted(),
        ),
        ("lettre: text attachment", with_part(as_text)),
        (
            "lettre: UTF-16 attachment",
            with_part(part(
                "application/octet-stream",
                utf16(&format!("\u{feff}{crlf}"), u16::to_le_bytes),
                Transfer::Base64,
            )),
        ),
        (
            "lettre: forwarded",
            forwarded(attached.clone(), Transfer::Binary),
        ),
        (
            "lettre: forwarded twice",
            forwarded(
                forwarded(quoted_printable.clone(), Transfer::Base64),
                Transfer::Binary,
            ),
        ),
        (
            "a mail's source without its headers",
            source.split_once("\r\n\r\n").unwrap().1.into(),
        ),
        (
            "a mail saved as UTF-16",
            utf16(
                &format!("\u{feff}{}", String::from_utf8_lossy(&attached)),
                u16::to_le_bytes,
            ),
        ),
        (
            "Apple Mail's .emlx",
            [
                format!("{}  \n", attached.len()).as_bytes(),
                &attached,
                b"<?xml version=\"1.0\"?><plist/>",
            ]
            .concat(),
        ),
        (
            "a mailbox that does not escape From",
            mailbox(&[&built(
                builder().text_body("Hi,\n\nFrom me to you.\n").attachment(
                    "application/octet-stream",
                    "turn.adj",
                    text.as_bytes(),
                ),
            )]),
        ),
        (
            "a mailbox",
            mailbox(&[&talk, &attached, &built(builder().text_body(older))]),
        ),
        (
            "Outlook's .msg: body",
            outlook("__substg1.0_1000001F", &utf16(&crlf, u16::to_le_bytes)),
        ),
        (
            "Outlook's .msg: a body whose dashes are pretty",
            // The bytes of U+2550 are the letter P and a percent sign.
            outlook(
                "__substg1.0_1000001F",
                &utf16(&crlf.replace("-----", "\u{2550}"), u16::to_le_bytes),
            ),
        ),
        (
            "Outlook's .msg: attachment",
            outlook(
                "__attach_version1.0_#00000000/__substg1.0_37010102",
                text.as_bytes(),
            ),
        ),
    ]
}
