//! What ties a changed file to the agent, where it works beside the user: that an edit or a command of its named the file.

use std::{
    collections::HashSet,
    io::{self, Write},
    path::PathBuf,
};

use nudge_system::files;

use crate::{store::Place, tree::Name};

/// A command that only looks ties nothing.
const LOOKING: &[&str] =
    &["cat", "ls", "grep", "rg", "head", "tail", "wc", "stat", "file", "diff", "nl", "tree", "pwd", "cd"];
/// These reach all that is in a folder that they name.
const SWEEPING: &[&str] = &["rm", "rmdir", "mv", "cp", "mkdir", "chmod", "rsync", "unzip", "tar", "clone"];

#[derive(Default)]
pub struct Ties {
    paths: HashSet<String>,
    folders: HashSet<String>,
    patterns: Vec<String>,
}

impl Place {
    /// Each is a path or a command line. They are noted as they come, so that they outlive a crash.
    pub fn note_ties(&self, job: &str, mentions: &[String]) -> io::Result<()> {
        let text: String = mentions.iter().flat_map(|mention| [mention, "\0"]).collect();
        files::private_options().create(true).append(true).open(self.ties_path(job))?.write_all(text.as_bytes())
    }

    pub(crate) fn ties_path(&self, job: &str) -> PathBuf {
        self.store_path().join(format!("{job}.ties"))
    }
}

impl Ties {
    pub fn read(place: &Place, job: &str) -> Self {
        let text = std::fs::read_to_string(place.ties_path(job)).unwrap_or_default();
        let text = text.replace(&format!("{}{}", place.folder.display(), std::path::MAIN_SEPARATOR), "");
        let mut ties = Self::default();
        for mention in text.split('\0') {
            ties.paths.insert(tidy(mention));
            ties.add_command(mention, 2);
        }
        ties
    }

    pub fn reach(&self, name: &Name) -> bool {
        let path = name.to_string();
        self.paths.contains(&path)
            || name.ancestors().any(|folder| self.folders.contains(&folder.to_string()))
            || self.patterns.iter().any(|pattern| fits(pattern, &path))
    }

    /// Quoted parts are read again, as they may be a script for another shell.
    fn add_command(&mut self, line: &str, depth: u8) {
        let mut base = String::new();
        for words in commands(line) {
            let is_looking = words.first().is_some_and(|first| LOOKING.contains(&&**first));
            let sweeps = words.iter().any(|word| SWEEPING.contains(&&**word));
            let written = if is_looking { words.iter().position(|word| word == ">").unwrap_or(words.len()) } else { 0 };
            if let [change, folder] = &words[..]
                && change == "cd"
            {
                base = format!("{}/", tidy(folder));
            }
            for word in &words[written..] {
                if depth > 0 && word.contains([' ', '(', '"', '\'']) {
                    self.add_command(word, depth - 1);
                }
                for path in [tidy(word), tidy(&format!("{base}{word}"))] {
                    self.folders.extend(sweeps.then(|| path.clone()));
                    // A bare star is as likely to be text as a pattern.
                    self.patterns.extend((path.contains('*') && (sweeps || path.len() > 2)).then(|| path.clone()));
                    self.paths.insert(path);
                }
            }
        }
    }
}

/// A shell line's simple commands, each as its words, with `>` as a word of its own.
fn commands(line: &str) -> Vec<Vec<String>> {
    let (mut commands, mut words, mut word, mut quote) = (Vec::new(), Vec::new(), String::new(), None);
    let mut characters = line.chars().chain(['\n']);
    while let Some(character) = characters.next() {
        match (quote, character) {
            (Some(open), _) if open == character => quote = None,
            (None, '"' | '\'') => quote = Some(character),
            (None, '\\') if cfg!(unix) => word.extend(characters.next()),
            (None, ' ' | '\t' | '\n' | ';' | '&' | '|' | '>' | '<' | '(' | ')' | ',' | '=') => {
                words.extend(Some(std::mem::take(&mut word)).filter(|word| !word.is_empty()));
                match character {
                    '>' => words.push(">".into()),
                    '\n' | ';' | '&' | '|' => commands.push(std::mem::take(&mut words)),
                    _ => {}
                }
            }
            _ => word.push(character),
        }
    }
    commands.push(words);
    commands
}

fn tidy(path: &str) -> String {
    let path = if cfg!(windows) { path.replace('\\', "/") } else { path.to_owned() };
    path.trim_start_matches("./").trim_end_matches('/').to_owned()
}

/// A star stands for any part of one name.
fn fits(pattern: &str, path: &str) -> bool {
    let part_fits = |(pattern, name): (&str, &str)| match pattern.split_once('*').zip(pattern.rsplit_once('*')) {
        Some(((start, _), (_, end))) => name
            .strip_prefix(start)
            .is_some_and(|rest| rest.ends_with(end) && pattern.split('*').all(|piece| name.contains(piece))),
        None => pattern == name,
    };
    pattern.split('/').count() == path.split('/').count() && pattern.split('/').zip(path.split('/')).all(part_fits)
}
