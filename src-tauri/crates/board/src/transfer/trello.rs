//! Trello's "Export as JSON" of one board.

use std::collections::HashMap;

use jiff::tz::TimeZone;
use nudge_api::{Color, Stage, Time};
use serde::Deserialize;

use super::{Reading, document, some_of};
use crate::typed;

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct Export {
    name: String,
    desc: String,
    lists: Vec<Item>,
    cards: Vec<Item>,
    labels: Vec<Item>,
    checklists: Vec<Item>,
    members: Vec<Item>,
    custom_fields: Vec<Item>,
    actions: Vec<Action>,
}

/// Trello's lists, cards, labels, checklists, members and attachments share most of their fields.
#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
struct Item {
    id: String,
    name: Option<String>,
    full_name: Option<String>,
    desc: Option<String>,
    pos: f64,
    closed: bool,
    color: Option<String>,
    id_list: String,
    id_card: String,
    id_labels: Vec<String>,
    id_members: Vec<String>,
    start: Option<Time>,
    due: Option<Time>,
    due_complete: bool,
    badges: Badges,
    check_items: Vec<Item>,
    state: String,
    attachments: Vec<Item>,
    url: Option<String>,
    is_upload: bool,
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct Badges {
    comments: usize,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Action {
    r#type: String,
    date: Time,
    member_creator: Option<Item>,
    #[serde(default)]
    data: serde_json::Value,
}

pub fn read(mut export: Export) -> Reading {
    for items in [&mut export.lists, &mut export.cards, &mut export.checklists] {
        items.sort_by(|a, b| a.pos.total_cmp(&b.pos));
    }
    export.actions.sort_by_key(|action| action.date);
    let mut comments: HashMap<&str, Vec<_>> = HashMap::new();
    for action in export.actions.iter().filter(|action| action.r#type == "commentCard") {
        let author = action.member_creator.as_ref().map_or("Someone on Trello", Item::name).to_owned();
        let body = action.data["text"].as_str().unwrap_or_default().to_owned();
        let line = document::Line { author, agent: None, created_at: action.date, body };
        comments.entry(action.data["card"]["id"].as_str().unwrap_or_default()).or_default().push(line);
    }
    let checklists = grouped(&export.checklists, |checklist| &checklist.id_card);
    let cards = grouped(&export.cards, |card| &card.id_list);
    let members: HashMap<_, _> = export.members.iter().map(|member| (&member.id, member.name())).collect();

    let mut board = document::Board {
        title: export.name.clone(),
        labels: export.labels.iter().map(label).collect(),
        ..Default::default()
    };
    let (mut brought, mut lost_comments) = (Vec::new(), 0);
    for source in export.lists.iter().filter(|list| !list.closed) {
        let mut list = document::List::called(source.name());
        for card in cards.get(&*source.id).into_iter().flatten().filter(|card| !card.closed) {
            let comments = comments.remove(&*card.id).unwrap_or_default();
            lost_comments += card.badges.comments.saturating_sub(comments.len());
            brought.push(*card);
            list.cards.push(document::Card {
                title: card.name().into(),
                description: description(card, checklists.get(&*card.id).map_or(&[], Vec::as_slice)),
                completed: card.due_complete || list.stage == Some(Stage::Done),
                // Trello keeps a moment, and shows its day where the user is.
                due_date: card.due.map(|due| due.0.to_zoned_datetime(TimeZone::system()).date().to_string()),
                label_ids: card.id_labels.clone(),
                assignees: card.id_members.iter().filter_map(|id| members.get(id)).map(|name| (*name).into()).collect(),
                created_at: card
                    .id
                    .get(..8)
                    .and_then(|hex| u32::from_str_radix(hex, 16).ok())
                    .map(|it| Time::from_milliseconds(i64::from(it) * 1_000)),
                comments,
                ..Default::default()
            });
        }
        board.lists.push(list);
    }
    Reading { document: document::Document::of(vec![board]), left_out: left_out(&export, &brought, lost_comments) }
}

fn left_out(export: &Export, brought: &[&Item], lost_comments: usize) -> Vec<String> {
    let archived_lists: Vec<_> = export.lists.iter().filter(|list| list.closed).map(Item::name).collect();
    let archived = export.cards.len().saturating_sub(brought.len());
    let uploads = brought.iter().flat_map(|card| &card.attachments).filter(|attachment| attachment.is_upload).count();
    let starts = brought.iter().filter(|card| card.start.is_some()).count();
    let sentences = [
        (archived, format!("Archived cards are left out: {archived}.")),
        (archived_lists.len(), format!("Archived lists are left out: {}.", some_of(archived_lists.iter().copied()))),
        (
            lost_comments,
            format!("{lost_comments} older comments are not in the file: Trello exports only its latest 1,000 events."),
        ),
        (uploads, format!("Uploaded files stay on Trello, and the cards link to them: {uploads}.")),
        (starts, format!("Start dates are left out: {starts}.")),
        (
            export.custom_fields.len(),
            format!("Custom fields are left out: {}.", some_of(export.custom_fields.iter().map(Item::name))),
        ),
        (export.desc.trim().len(), "The board's own description is left out.".into()),
    ];
    sentences.into_iter().filter(|(count, _)| *count > 0).map(|(_, sentence)| sentence).collect()
}

/// Checklists and attachments become part of the text.
fn description(card: &Item, checklists: &[&Item]) -> String {
    let one_line = |item: &Item| item.name().replace(['\n', '\r'], " ");
    let mut parts: Vec<_> = card.desc.iter().filter(|text| !text.trim().is_empty()).cloned().collect();
    for checklist in checklists {
        let mut items: Vec<_> = checklist.check_items.iter().collect();
        items.sort_by(|a, b| a.pos.total_cmp(&b.pos));
        let line =
            |item: &Item| format!("\n- [{}] {}", if item.state == "complete" { 'x' } else { ' ' }, one_line(item));
        parts.push(format!("### {}\n{}", one_line(checklist), items.into_iter().map(line).collect::<String>()));
    }
    let link = |item: &Item| {
        let name = one_line(item).replace('\\', "\\\\").replace('[', "\\[").replace(']', "\\]");
        Some(format!("\n- [{name}](<{}>)", item.url.as_ref()?.replace('>', "%3E")))
    };
    let links: String = card.attachments.iter().filter_map(link).collect();
    parts.extend(Some(format!("### Attachments\n{links}")).filter(|_| !links.is_empty()));
    parts.join("\n\n")
}

fn label(item: &Item) -> document::Label {
    let color = item.color.as_deref().and_then(|name| typed::color(name).ok()).unwrap_or(Color::Gray);
    let title = item.name.clone().filter(|name| !name.trim().is_empty());
    let by_color = || item.color.as_deref().unwrap_or("no colour").replace('_', " ");
    document::Label { id: item.id.clone(), title: title.unwrap_or_else(by_color), color }
}

fn grouped<'a>(items: &'a [Item], key: impl Fn(&'a Item) -> &'a String) -> HashMap<&'a str, Vec<&'a Item>> {
    let mut groups: HashMap<_, Vec<_>> = HashMap::new();
    items.iter().for_each(|item| groups.entry(key(item).as_str()).or_default().push(item));
    groups
}

impl Item {
    fn name(&self) -> &str {
        self.full_name.as_deref().or(self.name.as_deref()).filter(|name| !name.trim().is_empty()).unwrap_or("Untitled")
    }
}
