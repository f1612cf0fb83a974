//! `--hosts` and `--process`.

use std::path::PathBuf;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::time::{Duration, Instant};

use clap::{Args, ValueHint};
use upstar_base::budget::{Budget, Mailbox, Memory, Monitor};
use upstar_base::threads;
use upstar_calculator::Calculator;
use upstar_cluster::Cluster;
use upstar_formats::read_hosts;
use upstar_solve::{Network, carry_letters};

use crate::parse::{count, path};
use crate::session::{Session, Stop};

/// How long a process waits for the others to start.
const PATIENCE: Duration = Duration::from_secs(300);

#[derive(Args)]
pub struct ClusterArgs {
    /// Share the work among the processes in this file, which has a host:port on each line
    #[arg(long, value_name = "FILE", requires = "process", value_hint = ValueHint::FilePath, value_parser = path)]
    hosts: Option<PathBuf>,
    /// Which of those lines this process is, from 0. The first prints.
    #[arg(long, value_name = "I", requires = "hosts", value_parser = count::<usize>)]
    process: Option<usize>,
}

impl ClusterArgs {
    pub fn is_used(&self) -> bool {
        self.hosts.is_some()
    }

    pub fn prints(&self) -> bool {
        self.process.unwrap_or(0) == 0
    }

    /// A mailbox for this process, if there is a cluster.
    pub fn mailbox(&self) -> Option<Arc<Mailbox>> {
        self.process.map(|process| Arc::new(Mailbox::new(process)))
    }

    /// Runs `work`, with the other processes if there are any. They must all have the same `job`.
    pub fn calculate<T>(
        &self,
        session: &mut Session,
        job: &str,
        work: impl FnOnce(&mut Calculator, Option<&mut dyn Network>) -> upstar_analysis::Result<T>,
    ) -> Result<upstar_analysis::Result<T>, Stop> {
        let Some(mut cluster) = self.join(session, job)? else {
            return Ok(session.calculate(|calculator| work(calculator, None)));
        };
        let result = session.calculate(|calculator| work(calculator, Some(&mut cluster)));
        leave(session, cluster, result.as_ref().err().map(ToString::to_string)).map(|()| result)
    }

    /// Runs `work`, whose searches are shared with any other processes. It ends everywhere when it ends in the first.
    pub fn search(
        &self,
        session: &mut Session,
        job: &str,
        work: impl FnOnce(&mut Session) -> Result<(), Stop>,
    ) -> Result<(), Stop> {
        let Some((mut cluster, mailbox)) = self.join(session, job)?.zip(session.mailbox.clone())
        else {
            return work(session);
        };
        session.is_silent = !self.prints();
        let (is_done, monitor) = (AtomicBool::new(false), Arc::<Monitor>::default());
        let budget = Budget::new(Memory::new(0), None, Arc::clone(&monitor));
        let result = threads::scope(|scope| {
            let carry = || carry_letters(&mailbox, &mut cluster, &is_done, &budget);
            threads::spawn_in(scope, carry).map_err(upstar_analysis::Error::from)?;
            let result = work(session);
            // The others are told of a limit, but bad input stops each of them alike.
            match session.limit {
                Some(_) => monitor.cancel(),
                None => is_done.store(true, Relaxed),
            }
            result
        });
        let reason = session.limit.take();
        leave(session, cluster, reason).and(result)
    }

    /// Meets the other processes, if there are any.
    fn join(&self, session: &mut Session, job: &str) -> Result<Option<Cluster>, Stop> {
        let Some((file, process)) = self.hosts.as_ref().zip(self.process) else { return Ok(None) };
        let hosts = read_hosts(file, &session.calculator.solver().between_calls())?;
        if process >= hosts.len() {
            let (file, count) = (file.display(), hosts.len());
            return Err(Stop::Unusable(format!(
                "there is no process {process}: {file} lists {count}, and they count from 0"
            )));
        }
        let patience = session.timeout.map_or(PATIENCE, |timeout| timeout.min(PATIENCE));
        session.json &= self.prints();
        let rules = session.calculator.solver().rule_texts();
        let job = &match crc32fast::hash(rules.join("\0").as_bytes()) {
            _ if rules.is_empty() => job.into(),
            checksum => format!("{job}, under rules with the checksum {checksum:08x}"),
        };
        let began = Instant::now();
        Cluster::join(hosts, process, job, patience).map(Some).map_err(|message| {
            match began.elapsed() {
                waited if waited < patience => Stop::Unusable(message),
                _ if patience < PATIENCE => Stop::Late(message),
                _ => Stop::Deserted(message),
            }
        })
    }
}

/// Leaves the cluster, for a `reason` unless the work is done. It fails if another process has stopped the work.
fn leave(session: &Session, cluster: Cluster, reason: Option<String>) -> Result<(), Stop> {
    let failure = cluster.failure().map(String::from);
    if reason.is_none() && failure.is_none() {
        session.note(&format!("process {} sent {} bytes", cluster.place().0, cluster.bytes_sent()));
    }
    cluster.leave(reason.as_deref());
    failure.map_or(Ok(()), |failure| {
        Err(Stop::Deserted(format!("{failure}; any --checkpoint keeps what was done")))
    })
}
