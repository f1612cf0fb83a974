//! Connects every pair of processes, and checks that they have come to do the same thing.
//!
//! Timely's own way of connecting waits for ever, and prints among the results.

use std::io::{self, Read, Write};
use std::net::{TcpListener, TcpStream, ToSocketAddrs};
use std::time::{Duration, Instant};

use serde_json::{Value, json};
use socket2::{SockRef, TcpKeepalive};

const PAUSE: Duration = Duration::from_millis(20);
/// How long one try at connecting takes at most, and how long a caller has to say who it is.
const MOMENT: Duration = Duration::from_secs(2);
/// A machine that answers nothing for this long is taken to be lost. One that is only busy still answers.
const SILENCE: Duration = Duration::from_secs(30);
const LONGEST: u32 = 1 << 24;
const MAGIC: &[u8; 8] = b"upstar\r\n";

fn greet(socket: &mut TcpStream, greeting: &Value) -> io::Result<()> {
    socket.set_nodelay(true)?;
    // A machine that loses its power closes nothing.
    let keepalive = TcpKeepalive::new().with_time(SILENCE / 2).with_interval(SILENCE / 10);
    SockRef::from(&*socket).set_tcp_keepalive(&keepalive)?;
    // Nor does a link that is cut while there is something to send, which would be sent again for many minutes.
    #[cfg(target_os = "linux")]
    SockRef::from(&*socket).set_tcp_user_timeout(Some(SILENCE))?;
    let text = greeting.to_string();
    socket.write_all(&[&MAGIC[..], &(text.len() as u32).to_le_bytes(), text.as_bytes()].concat())
}

fn hear(socket: &mut TcpStream, patience: Duration) -> io::Result<Value> {
    socket.set_nonblocking(false)?;
    socket.set_read_timeout(Some(patience.max(PAUSE)))?;
    let (mut magic, mut length) = ([0; 8], [0; 4]);
    socket.read_exact(&mut magic)?;
    socket.read_exact(&mut length)?;
    if magic != *MAGIC {
        return Err(io::Error::other("it is not upstar"));
    }
    let mut text = vec![0; u32::from_le_bytes(length).min(LONGEST) as usize];
    socket.read_exact(&mut text)?;
    socket.set_read_timeout(None)?;
    Ok(serde_json::from_slice(&text)?)
}

fn call(host: &str) -> io::Result<TcpStream> {
    let mut result = Err(io::ErrorKind::AddrNotAvailable.into());
    for address in host.to_socket_addrs()? {
        result = result.or_else(|_: io::Error| TcpStream::connect_timeout(&address, MOMENT));
    }
    result
}

/// A socket to each other process. Each calls those before it, and is called by those after.
pub fn meet(
    hosts: &[String],
    process: usize,
    job: &str,
    patience: Duration,
) -> Result<Vec<Option<TcpStream>>, String> {
    let began = Instant::now();
    let left = || patience.saturating_sub(began.elapsed());
    let name = |peer: usize| format!("process {peer} ({})", hosts[peer]);
    let late =
        |peer: usize| format!("{} did not answer within {} s", name(peer), patience.as_secs_f64());
    let ours = json!({ "version": env!("CARGO_PKG_VERSION"), "hosts": hosts, "job": job, "process": process });
    // Everyone is met even after a difference, so that nobody is left waiting.
    let mut difference = None;
    let mut compare = |peer: &str, theirs: &Value| {
        let key = ["version", "hosts", "job"].into_iter().find(|&key| theirs[key] != ours[key]);
        let shown = |value: &Value| {
            format!(
                "{:.300}",
                value.as_str().map_or(value.to_string(), |it| it.replace(char::is_control, " "))
            )
        };
        let said = key.map(|key| {
            format!(
                "{peer} has the {key} {}, but this one has {}",
                shown(&theirs[key]),
                shown(&ours[key])
            )
        });
        difference = difference.take().or(said);
        key == Some("hosts")
    };
    let listener =
        TcpListener::bind(&hosts[process]).and_then(|it| it.set_nonblocking(true).map(|()| it));
    let listener = listener.map_err(|error| {
        format!("cannot listen at {} as process {process}: {error}", hosts[process])
    })?;
    let mut sockets = Vec::from_iter(hosts.iter().map(|_| None));
    for peer in 0..process {
        sockets[peer] = loop {
            match call(&hosts[peer])
                .and_then(|mut socket| greet(&mut socket, &ours).map(|()| socket))
            {
                Ok(socket) => break Some(socket),
                Err(error) if left().is_zero() => return Err(format!("{}: {error}", late(peer))),
                Err(_) => std::thread::sleep(PAUSE),
            }
        };
    }
    while let Some(absent) = (process + 1..hosts.len()).find(|&peer| sockets[peer].is_none()) {
        if left().is_zero() {
            return Err(difference.unwrap_or_else(|| late(absent)));
        }
        let Ok((mut socket, _)) = listener.accept() else {
            std::thread::sleep(PAUSE);
            continue;
        };
        let Ok(theirs) = hear(&mut socket, MOMENT) else { continue };
        drop(greet(&mut socket, &ours));
        let peer = theirs["process"].as_u64().unwrap_or(0) as usize;
        if compare(&format!("process {peer}"), &theirs) {
            return Err(difference.unwrap_or_default());
        }
        match sockets.get_mut(peer).filter(|slot| peer > process && slot.is_none()) {
            Some(slot) => *slot = Some(socket),
            None => return Err(format!("two processes say that they are process {peer}")),
        }
    }
    for (peer, socket) in sockets[..process].iter_mut().flatten().enumerate() {
        match hear(socket, left()) {
            Ok(theirs) => drop(compare(&format!("process {peer}"), &theirs)),
            Err(_) if left().is_zero() => return Err(late(peer)),
            Err(error) => {
                return Err(difference.unwrap_or(format!("{} would not join: {error}", name(peer))));
            }
        }
    }
    difference.map_or(Ok(sockets), Err)
}
