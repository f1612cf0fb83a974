//! A progress line on the terminal, for calculations that take a while.

use std::sync::{Arc, Mutex, PoisonError};
use std::time::{Duration, Instant};

use indicatif::{HumanCount, ProgressBar};
use upstar_analysis::Monitor;

const PATIENCE: Duration = Duration::from_millis(400);
const FRAME: Duration = Duration::from_millis(100);

/// When the calculation under way began, and its line once that is shown.
type State = Option<(Instant, Option<ProgressBar>)>;

#[derive(Clone)]
pub struct Progress(Arc<Mutex<State>>);

impl Progress {
    /// Starts a thread that draws the line. A search cannot know its own size, so it only counts.
    pub fn start(monitor: &Monitor) -> Progress {
        let state = Arc::new(Mutex::new(None));
        let (progress, monitor) = (Progress(Arc::clone(&state)), monitor.clone());
        let draw = move || loop {
            std::thread::sleep(FRAME);
            progress.with(|state| {
                if let Some((start, bar)) =
                    state.as_mut().filter(|state| state.0.elapsed() > PATIENCE)
                {
                    let bar = bar.get_or_insert_with(ProgressBar::new_spinner);
                    let solved = match monitor.positions() {
                        0 => String::new(),
                        count => format!(", {} positions solved", HumanCount(count)),
                    };
                    bar.set_message(format!(
                        "{} s{solved} (Ctrl-C stops)",
                        start.elapsed().as_secs()
                    ));
                    bar.tick();
                }
            });
        };
        // Without the thread there is no line, which does no harm.
        drop(std::thread::Builder::new().spawn(draw));
        Progress(state)
    }

    fn with(&self, change: impl FnOnce(&mut State)) {
        change(&mut self.0.lock().unwrap_or_else(PoisonError::into_inner));
    }

    /// Prints an item of a list above the line, once the calculation has taken long enough to have one.
    pub fn show(&self, item: &str) {
        self.with(|state| {
            if let Some((_, Some(bar))) = state {
                bar.println(format!("  {}", upstar_formats::printable(item)));
            }
        });
    }

    pub fn begin(&self) {
        self.with(|state| *state = Some((Instant::now(), None)));
    }

    pub fn end(&self) {
        self.with(|state| {
            if let Some((_, Some(bar))) = state.take() {
                bar.finish_and_clear();
            }
        });
    }
}
