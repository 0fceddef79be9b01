//! The items of a RenjuNet database, one at a time.

use std::io::{BufRead, Take};

use crate::study::problem::Cause;
use anyhow::{Result, bail, ensure};
use quick_xml::escape::unescape;
use quick_xml::events::{BytesStart, Event};
use quick_xml::{Reader, XmlVersion};

/// The most text from the end of one item to the end of the next, which bounds memory.
const MAX_ITEM_BYTES: u64 = 1 << 20;
/// Items lie in lists, which lie in the database.
const ITEM_DEPTH: usize = 3;

/// An element such as `game`. Its attributes and the texts of its children are its fields.
#[derive(Default)]
pub(super) struct Item {
    pub(super) kind: String,
    fields: Vec<(String, String)>,
}

impl Item {
    fn new(element: &BytesStart) -> Result<Item> {
        let mut fields = Vec::new();
        for attribute in element.attributes().with_checks(false) {
            let attribute = attribute?;
            // A bare `&` in a name is no reason to lose a game.
            let value =
                attribute.normalized_value(XmlVersion::Implicit1_0).unwrap_or(attribute.value);
            fields.push((attribute.key.0.to_owned(), value.into_owned()));
        }
        Ok(Item { kind: element.name().0.to_ascii_lowercase(), fields })
    }

    /// Empty if it is missing.
    pub(super) fn get(&self, name: &str) -> &str {
        let field = self.fields.iter().find(|(key, _)| key.eq_ignore_ascii_case(name));
        field.map_or("", |(_, value)| value.trim())
    }
}

pub(super) struct Items<R> {
    reader: Reader<Take<R>>,
    buffer: Vec<u8>,
    depth: usize,
}

impl<R: BufRead> Items<R> {
    pub(super) fn new(input: R) -> Items<R> {
        let mut reader = Reader::from_reader(input.take(0));
        reader.config_mut().allow_dangling_amp = true;
        reader.config_mut().expand_empty_elements = true;
        Items { reader, buffer: Vec::new(), depth: 0 }
    }

    /// The next item. Nothing can be read after an error.
    pub(super) fn next(&mut self) -> Result<Option<Item>> {
        self.reader.get_mut().set_limit(MAX_ITEM_BYTES);
        let item = self.read_item();
        let is_within_limit = self.reader.get_ref().limit() > 0;
        ensure!(
            is_within_limit,
            Cause::OverLimit
                .saying(format_args!("an item is over the limit of {} MiB", MAX_ITEM_BYTES >> 20))
        );
        item
    }

    fn read_item(&mut self) -> Result<Option<Item>> {
        let mut item = Item::default();
        loop {
            self.buffer.clear();
            let event = self.reader.read_event_into(&mut self.buffer);
            let mut add = |text: &str| {
                if let Some((_, value)) = item.fields.last_mut().filter(|_| self.depth > ITEM_DEPTH)
                {
                    value.push_str(text);
                }
            };
            match event {
                Ok(Event::Start(element)) => {
                    self.depth += 1;
                    if self.depth == ITEM_DEPTH {
                        item = Item::new(&element)?;
                    } else if self.depth == ITEM_DEPTH + 1 {
                        item.fields.push((element.name().0.to_owned(), String::new()));
                    }
                }
                Ok(Event::End(_)) => {
                    self.depth -= 1;
                    if self.depth == ITEM_DEPTH - 1 {
                        return Ok(Some(item));
                    }
                }
                Ok(Event::Text(text)) => add(&text.xml10_content()),
                Ok(Event::CData(text)) => add(&text.xml10_content()),
                Ok(Event::GeneralRef(name)) => {
                    let reference = format!("&{};", &*name);
                    add(unescape(&reference).as_deref().unwrap_or(&reference));
                }
                Ok(Event::Eof) if self.depth == 0 => return Ok(None),
                Ok(Event::Eof) => bail!(Cause::CutOff.saying("the file is cut off")),
                Ok(_) => {}
                Err(error) => {
                    bail!("its XML is damaged at byte {}: {error}", self.reader.error_position())
                }
            }
        }
    }
}
