//! What ties a changed file to the agent, where it works beside the user: that an edit or a command of its named the file.

use std::{
    collections::HashSet,
    io::{self, Write},
    path::PathBuf,
};

use nudge_system::files;

use crate::{store::Place, tree::Name};

/// A command that only looks ties nothing.
#[rustfmt::skip]
const LOOKING: &[&str] = &[
    "cat", "ls", "grep", "rg", "head", "tail", "wc", "stat", "file", "diff", "nl", "tree", "pwd", "cd", "du", "test", "awk",
    "jq", "cut", "less", "echo", "printf",
];
const GIT_LOOKING: &[&str] =
    &["diff", "log", "show", "status", "add", "blame", "grep", "ls-files", "rev-parse", "branch"];
const GIT_COMMITTING: &[&str] = &["commit", "merge", "rebase", "cherry-pick", "revert", "am", "pull", "push"];

#[derive(Default)]
pub struct Ties {
    paths: HashSet<String>,
    folders: HashSet<String>,
    patterns: Vec<String>,
    pub may_commit: bool,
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
            let (arguments, redirected) =
                words.split_at(words.iter().position(|word| word == ">").unwrap_or(words.len()));
            let (written, sweeps) = written_by(arguments);
            self.may_commit |= arguments.iter().any(|word| word == "git")
                && arguments.iter().any(|word| GIT_COMMITTING.contains(&&**word));
            if let [change, folder] = &words[..]
                && change == "cd"
            {
                base = format!("{}/", tidy(folder));
            }
            for word in written.iter().chain(redirected) {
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

/// The words of a command that may name what it writes, and whether it reaches all that is in a folder so named.
fn written_by(words: &[String]) -> (&[String], bool) {
    let has = |wanted: &dyn Fn(&str) -> bool| words.iter().any(|word| wanted(word));
    let recurses = has(&|word| word.starts_with('-') && word.contains(['r', 'R']));
    match words.first().map(|program| program.rsplit('/').next().unwrap_or(program)).unwrap_or_default() {
        program if LOOKING.contains(&program) => (&[], false),
        "sed"
            if !has(&|word| {
                word.starts_with("--in-place") || !word.starts_with("--") && word.starts_with('-') && word.contains('i')
            }) =>
        {
            (&[], false)
        }
        "find" if !has(&|word| word == "-delete" || word.starts_with("-exec")) => (&[], false),
        "git"
            if words
                .iter()
                .skip(1)
                .find(|word| !word.starts_with('-'))
                .is_some_and(|verb| GIT_LOOKING.contains(&&**verb) || verb == "commit") =>
        {
            (&[], false)
        }
        "git" => (words, has(&|word| ["rm", "mv", "clone"].contains(&word))),
        "cp" | "rsync" | "unzip" => (&words[words.len() - 1..], true),
        "rm" | "mv" => (words, true),
        "chmod" => (words, recurses),
        _ => (words, false),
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
