//! Pictures and files in a prompt, each in the richest form that the agent takes.

use agent_client_protocol::v1::schema::{ContentBlock, ImageContent, ResourceLink};
use base64::{Engine, engine::general_purpose::STANDARD};
use nudge_api::Attachment;
use nudge_system::{files, secret::new_id};

use super::Session;

impl Session {
    /// What cannot go in the prompt itself goes in the agent's temporary folder, which every agent can read.
    pub(super) fn attach(&self, attachment: &Attachment) -> std::io::Result<ContentBlock> {
        let takes_pictures = self.abilities["agentCapabilities"]["promptCapabilities"]["image"] == true;
        if takes_pictures
            && ["image/png", "image/jpeg", "image/gif", "image/webp"].contains(&attachment.media_type.as_str())
        {
            return Ok(ContentBlock::Image(ImageContent::new(attachment.data.clone(), attachment.media_type.clone())));
        }
        let plain =
            attachment.name.chars().map(|letter| if letter.is_alphanumeric() || letter == '.' { letter } else { '-' });
        let plain: String = plain.collect();
        let name =
            format!("{}-{}", new_id("file"), &plain[plain.ceil_char_boundary(plain.len().saturating_sub(100))..]);
        let path = self.listener.plan.rules.temporary.join(name);
        let bytes = STANDARD.decode(&attachment.data).map_err(std::io::Error::other)?;
        std::io::Write::write_all(&mut files::private_options().create_new(true).open(&path)?, &bytes)?;
        let uri = reqwest::Url::from_file_path(&path).map_err(|()| std::io::ErrorKind::InvalidFilename)?;
        Ok(ContentBlock::ResourceLink(
            ResourceLink::new(attachment.name.clone(), uri).mime_type(attachment.media_type.clone()),
        ))
    }
}
