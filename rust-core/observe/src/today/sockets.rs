//! A connection that was refused is an input like a file that was missing: it can be checked again.

use std::io::ErrorKind;
use std::net::{IpAddr, Ipv4Addr, Ipv6Addr, SocketAddr, TcpStream};
use std::time::Duration;

/// Windows tries a refused connection again for two seconds.
const PATIENCE: Duration = Duration::from_secs(3);

/// Whether nothing listens at `host:port`. Only the loopback interface is ever tried.
pub fn is_refused(address: &str) -> bool {
    let Some((host, Ok(port))) = address.rsplit_once(':').map(|(host, port)| (host, port.parse()))
    else {
        return false;
    };
    let hosts = match host.parse::<IpAddr>() {
        Ok(host) if host.is_loopback() => vec![host],
        _ if host.eq_ignore_ascii_case("localhost") => {
            vec![Ipv4Addr::LOCALHOST.into(), Ipv6Addr::LOCALHOST.into()]
        }
        _ => return false,
    };
    // A machine without IPv6 gives another error than a refusal.
    let fails = |host| {
        TcpStream::connect_timeout(&SocketAddr::new(host, port), PATIENCE)
            .is_err_and(|it| it.kind() != ErrorKind::TimedOut)
    };
    hosts.into_iter().all(fails)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_a_closed_port_of_this_machine_is_refused() {
        let server = std::net::TcpListener::bind("127.0.0.1:0").unwrap();
        let port = server.local_addr().unwrap().port();
        assert!(!is_refused(&format!("localhost:{port}")));
        drop(server);
        assert!(
            is_refused(&format!("localhost:{port}")) && is_refused(&format!("127.0.0.1:{port}"))
        );
        assert!(!is_refused(&format!("example.invalid:{port}")) && !is_refused("/run/a.sock"));
    }
}
