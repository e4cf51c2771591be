use nudge_api::{Error, Result};
use url::Url;

/// Only the link's form is checked: Canva decides whether its share token is still good.
pub fn embed_address(link: &str) -> Result<String> {
    design_path(link).map(|path| format!("https://www.canva.com/design/{path}/view?embed")).ok_or_else(|| {
        Error::invalid(
            "That is not an https link to a Canva design. In Canva, choose Share, and copy the public view link.",
        )
    })
}

fn design_path(link: &str) -> Option<String> {
    let url = Url::parse(link.trim()).ok()?;
    let is_canva = url.scheme() == "https" && matches!(url.authority(), "www.canva.com" | "canva.com");
    let path: Vec<_> = url.path().trim_end_matches('/').split('/').collect();
    let ["", "design", ref design @ .., "view" | "edit" | "watch"] = path[..] else { return None };
    let is_plain = |part: &&str| {
        (1..=200).contains(&part.len()) && part.bytes().all(|it| it.is_ascii_alphanumeric() || b"_-".contains(&it))
    };
    (is_canva && (1..=2).contains(&design.len()) && design.iter().all(is_plain)).then(|| design.join("/"))
}
