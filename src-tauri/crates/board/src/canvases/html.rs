//! Tells an author early that a page needs the network. The frame's policy is what enforces that it gets none.

use std::{cell::RefCell, sync::LazyLock};

use cssparser::{Parser, Token};
use lol_html::{HtmlRewriter, Settings, element, html_content::Element, text};
use nudge_api::{Error, Result, limits};
use regex_lite::Regex;

use crate::typed::pattern;

const EMBEDS: &[&str] = &["iframe", "frame", "frameset", "object", "embed", "applet", "portal"];
const ADDRESS_ATTRIBUTES: &[&str] =
    &["src", "srcset", "poster", "background", "href", "xlink:href", "action", "formaction"];
const DEEPEST_CSS: u8 = 32;

/// Closing marks are optional, so that an unclosed one is passed over once.
static COMMENT_OR_STRING: LazyLock<Regex> = LazyLock::new(|| {
    pattern(r#"(?s)//[^\n]*|/\*.*?(?:\*/|\z)|"(?:\\.|[^"\\\n])*"?|'(?:\\.|[^'\\\n])*'?|`(?:\\.|[^`\\])*`?"#)
});
static NETWORK_CALL: LazyLock<Regex> = LazyLock::new(|| {
    pattern(concat!(
        r"(?:^|[^.\w$]|\b(?:window|self|globalThis)\.)(fetch|importScripts)\s*\(\s*[^\s)]",
        r"|\bnew\s+(?:\w+\.)?(XMLHttpRequest|WebSocket|EventSource|WebTransport|RTCPeerConnection)\b",
        r#"|\.(sendBeacon)\s*\(|\b(import)\s*\(?\s*""|[\w}]\s+(from)\s*"""#,
    ))
});
static OWN_FETCH: LazyLock<Regex> = LazyLock::new(|| pattern(r"\b(?:function|const|let|var)\s+fetch\b"));

pub fn check(page: &str) -> Result<()> {
    if page.len() > limits::HTML_BYTES {
        return Err(Error::invalid("The HTML is larger than the limit of 900 KB. Make it smaller."));
    }
    limits::required_text("HTML", page)?;
    let bare = page.trim();
    let is_link = !bare.contains(['<', ' ', '\n']) && (bare.contains("://") || bare.starts_with("www."));
    match if is_link { Err("only a link".into()) } else { inspect(page) } {
        Ok(()) => Ok(()),
        Err(what) => Err(Error::invalid(format!(
            "Unsupported content: {what}. An HTML node gets no network and cannot embed another site. \
             Supply a self-contained page with inline scripts, styles and data."
        ))),
    }
}

fn inspect(page: &str) -> Result<(), String> {
    let (script, style) = (RefCell::new(String::new()), RefCell::new(String::new()));
    let code = "script:not([type]), script[type=''], script[type='module' i], script[type*='script' i]";
    let whole = |buffer: &RefCell<String>, part: &str, is_last: bool, check: fn(&str) -> Result<(), String>| {
        buffer.borrow_mut().push_str(part);
        if is_last { Ok(check(&buffer.take())?) } else { Ok(()) }
    };
    let settings = Settings::new()
        .with_strict(false)
        .append_element_content_handler(element!("*", |element| Ok(check_element(element)?)))
        .append_element_content_handler(text!(code, |it| whole(
            &script,
            it.as_str(),
            it.last_in_text_node(),
            check_script
        )))
        .append_element_content_handler(text!("style", |it| whole(
            &style,
            it.as_str(),
            it.last_in_text_node(),
            check_style
        )));
    let mut reader = HtmlRewriter::new(settings, |_: &[u8]| {});
    reader.write(page.as_bytes()).and_then(|()| reader.end()).map_err(|error| error.to_string())
}

fn check_element(element: &Element) -> Result<(), String> {
    let tag = element.tag_name();
    let attribute = |name| element.get_attribute(name).unwrap_or_default().to_lowercase();
    if EMBEDS.contains(&&*tag) {
        return Err(format!("a nested <{tag}>"));
    }
    if tag == "meta" && attribute("http-equiv") == "refresh" && attribute("content").contains("url") {
        return Err("a redirect".into());
    }
    let is_link = matches!(&*tag, "a" | "area")
        || tag == "link" && ["canonical", "author", "license"].contains(&&*attribute("rel"));
    for (name, value) in element.attributes().iter().map(|attribute| (attribute.name(), attribute.value())) {
        match &*name {
            "style" => check_style(&value.replace("&quot;", "\""))?,
            _ if name.starts_with("on") => check_script(&value)?,
            _ if !is_link && ADDRESS_ATTRIBUTES.contains(&&*name) => check_address(&value)?,
            _ => {}
        }
    }
    Ok(())
}

fn check_address(address: &str) -> Result<(), String> {
    let address = address.trim();
    let starts_with = |start: &str| address.get(..start.len()).is_some_and(|it| it.eq_ignore_ascii_case(start));
    if address.is_empty() || ["#", "data:", "blob:"].into_iter().any(starts_with) {
        return Ok(());
    }
    Err(format!("the outside resource {}", limits::excerpt(address, 100)))
}

fn check_style(css: &str) -> Result<(), String> {
    check_tokens(&mut Parser::new(css), false, 0)
}

fn check_tokens(parser: &mut Parser, strings_are_addresses: bool, depth: u8) -> Result<(), String> {
    while let Ok(token) = parser.next().cloned() {
        let takes_addresses = match &token {
            Token::AtKeyword(name) if name.eq_ignore_ascii_case("import") => return Err("a CSS @import".into()),
            Token::UnquotedUrl(address) => check_address(address).map(|()| None)?,
            Token::QuotedString(address) if strings_are_addresses => check_address(address).map(|()| None)?,
            Token::Function(name) => Some(["url", "image-set"].iter().any(|known| name.eq_ignore_ascii_case(known))),
            Token::CurlyBracketBlock | Token::ParenthesisBlock => Some(false),
            _ => None,
        };
        if let Some(takes_addresses) = takes_addresses.filter(|_| depth < DEEPEST_CSS) {
            let mut verdict = Ok(());
            let _: Result<(), cssparser::ParseError<()>> = parser.parse_nested_block(|inner| {
                verdict = check_tokens(inner, takes_addresses, depth + 1);
                Ok(())
            });
            verdict?;
        }
    }
    Ok(())
}

fn check_script(script: &str) -> Result<(), String> {
    let code = COMMENT_OR_STRING
        .replace_all(script, |found: &regex_lite::Captures| if found[0].starts_with('/') { " " } else { "\"\"" });
    let has_own_fetch = OWN_FETCH.is_match(&code);
    let mut calls = NETWORK_CALL.captures_iter(&code).filter_map(|found| Some(found.iter().flatten().last()?.as_str()));
    match calls.find(|call| *call != "fetch" || !has_own_fetch) {
        Some("from" | "import") => Err("a script that imports another".into()),
        Some(call) => Err(format!("a script that uses {call}")),
        None => Ok(()),
    }
}
