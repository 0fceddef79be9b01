//! The queue between the reading thread and the session, and which arrivals end a search.

use std::collections::VecDeque;
use std::sync::{Arc, Condvar, Mutex, MutexGuard};
use std::thread;
use std::time::Duration;

use web_time::Instant;

use super::command::Command;
use super::settings::Setting;
use crate::engine::search::Stop;

/// With this many commands waiting, reading pauses, so that endless input takes bounded memory.
const CAPACITY: usize = 1024;
/// What arrives this soon after a search begins was sent with its request, as part of a script.
const SCRIPT_WINDOW: Duration = Duration::from_millis(100);

pub(super) struct Arrival {
    pub(super) command: Command,
    pub(super) at: Instant,
}

/// The kind of search under way, which decides what interrupts it.
#[derive(Clone, Copy)]
pub(super) enum Activity {
    /// Gives way to any command.
    Pondering,
    Answering {
        /// No limit will end the search, so nothing can wait its turn behind it.
        endless: bool,
        /// Yixin-Board abandons a search by sending the next position, which begins with `start`.
        yixin: bool,
    },
}

struct Search {
    activity: Activity,
    began: Instant,
    stop: Stop,
}

impl Search {
    /// Whether `arrival` was sent in view of this search, rather than along with its request.
    fn precedes(&self, arrival: &Arrival) -> bool {
        arrival.at > self.began + SCRIPT_WINDOW
    }

    fn notice(&self, arrival: &Arrival) {
        let interrupts = match self.activity {
            Activity::Pondering => true,
            Activity::Answering { endless, yixin } => {
                let cannot_wait = endless || self.precedes(arrival);
                match arrival.command {
                    Command::Stop => true,
                    Command::End | Command::Info(Setting::Number("timeout_turn", 0)) => cannot_wait,
                    Command::Start(_) => yixin && cannot_wait,
                    _ => false,
                }
            }
        };
        if interrupts {
            self.stop.raise();
        }
    }
}

#[derive(Default)]
struct State {
    waiting: VecDeque<Arrival>,
    search: Option<Search>,
}

impl State {
    /// While reading pauses, no command could end an endless search.
    fn prevent_deadlock(&self) {
        if let Some(Search { activity: Activity::Answering { endless: true, .. }, stop, .. }) =
            &self.search
            && self.waiting.len() >= CAPACITY
        {
            stop.raise();
        }
    }
}

/// Reads commands where no thread can wait for them. `None` if there is none yet, which it only
/// says when told not to wait.
pub(super) type Reader = Box<dyn FnMut(bool) -> Option<Command> + Send>;

/// Commands in their order of arrival. The last is always [`Command::End`].
#[derive(Default)]
pub(super) struct Inbox {
    state: Mutex<State>,
    changed: Condvar,
    reader: Option<Mutex<Reader>>,
}

const UNPOISONED: &str = "nothing panics while it holds the inbox";

impl Inbox {
    /// An inbox that a thread of its own fills from `commands`.
    pub(super) fn reading(commands: impl Iterator<Item = Command> + Send + 'static) -> Arc<Inbox> {
        let inbox = Arc::new(Inbox::default());
        let filled = Arc::clone(&inbox);
        thread::spawn(move || commands.chain([Command::End]).for_each(|next| filled.push(next)));
        inbox
    }

    /// An inbox that fills whenever the session or its search looks at it.
    #[cfg(feature = "portable")]
    pub(super) fn polling(reader: Reader) -> Arc<Inbox> {
        Arc::new(Inbox { reader: Some(Mutex::new(reader)), ..Inbox::default() })
    }

    /// Queues what the reader has, if there is one. With `needs_one`, it waits while none is queued.
    fn poll(&self, needs_one: bool) {
        let Some(reader) = &self.reader else { return };
        let mut read = reader.lock().expect(UNPOISONED);
        let queued = || self.lock().waiting.len();
        while queued() < CAPACITY
            && let Some(command) = read(needs_one && queued() == 0)
        {
            self.push(command);
        }
    }

    /// Waits for the next command.
    pub(super) fn take(&self) -> Arrival {
        self.poll(true);
        let mut state = self.lock();
        loop {
            if let Some(arrival) = state.waiting.pop_front() {
                self.changed.notify_all();
                return arrival;
            }
            state = self.changed.wait(state).expect(UNPOISONED);
        }
    }

    /// Whether no command is waiting, and none arrives within `time`.
    pub(super) fn stays_empty(&self, time: Duration) -> bool {
        if self.reader.is_some() {
            self.poll(false);
            return self.lock().waiting.is_empty();
        }
        let wait = self.changed.wait_timeout_while(self.lock(), time, |s| s.waiting.is_empty());
        wait.expect(UNPOISONED).0.waiting.is_empty()
    }

    /// Runs `work` with a signal that is raised when a command interrupts it.
    pub(super) fn during<T>(
        self: &Arc<Self>,
        activity: Activity,
        work: impl FnOnce(&Stop) -> T,
    ) -> T {
        self.poll(false);
        let inbox = Arc::clone(self);
        let stop = Stop::when(move || {
            inbox.poll(false);
            false
        });
        let search = Search { activity, began: Instant::now(), stop: stop.clone() };
        let mut state = self.lock();
        state.waiting.iter().for_each(|arrival| search.notice(arrival));
        state.search = Some(search);
        state.prevent_deadlock();
        drop(state);
        let result = work(&stop);
        self.lock().search = None;
        result
    }

    fn push(&self, command: Command) {
        let arrival = Arrival { command, at: Instant::now() };
        let room = self.changed.wait_while(self.lock(), |state| state.waiting.len() >= CAPACITY);
        let mut state = room.expect(UNPOISONED);
        let State { waiting, search } = &mut *state;
        if let Some(search) = search {
            search.notice(&arrival);
            if matches!(arrival.command, Command::End) && search.precedes(&arrival) {
                waiting.clear();
            }
        }
        waiting.push_back(arrival);
        state.prevent_deadlock();
        self.changed.notify_all();
    }

    fn lock(&self) -> MutexGuard<'_, State> {
        self.state.lock().expect(UNPOISONED)
    }
}

#[test]
fn a_full_inbox_ends_only_an_endless_search() {
    for endless in [false, true] {
        let (inbox, activity) =
            (Arc::<Inbox>::default(), Activity::Answering { endless, yixin: false });
        inbox.during(activity, |stop| {
            (0..CAPACITY).for_each(|_| inbox.push(Command::About));
            assert_eq!(stop.is_raised(), endless);
        });
        assert_eq!(inbox.during(activity, Stop::is_raised), endless);
    }
}
