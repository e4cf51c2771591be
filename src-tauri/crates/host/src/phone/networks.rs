//! The computer's addresses, with those first that a phone is likely to reach.

use std::net::{IpAddr, Ipv4Addr};

use super::{Route, Way};

#[rustfmt::skip]
const VIRTUAL: &[&str] = &[
    "docker", "br-", "bridge", "veth", "virbr", "vmnet", "vmware", "vbox", "virtualbox", "cni", "podman", "lxc", "lxd", "tun",
    "tap", "utun", "wg", "ppp", "zt", "tailscale", "ipsec", "nordlynx",
];

pub fn routes() -> Vec<Route> {
    let adapters = if_addrs::get_if_addrs().unwrap_or_default().into_iter().filter(|adapter| adapter.is_oper_up());
    ranked(
        adapters
            .filter_map(|it| if let IpAddr::V4(address) = it.ip() { Some((it.name, address)) } else { None })
            .collect(),
    )
}

fn ranked(mut adapters: Vec<(String, Ipv4Addr)>) -> Vec<Route> {
    adapters.retain(|(_, address)| !address.is_loopback() && !address.is_link_local());
    adapters.sort_by_key(|(name, address)| (kind(name).0, !address.is_private()));
    let route = |(id, address): (String, _)| Route {
        name: format!("{} ({address})", kind(&id).1.unwrap_or(&id)),
        way: Way::Network(address),
        id,
    };
    adapters.into_iter().map(route).collect()
}

/// Its rank, and what people call it.
fn kind(name: &str) -> (u8, Option<&'static str>) {
    let name = name.to_lowercase();
    let starts_with = |starts: &[&str]| starts.iter().any(|start| name.starts_with(start));
    match () {
        () if starts_with(VIRTUAL) || name.contains("vpn") => (3, None),
        () if starts_with(&["wl", "wi-fi", "wifi"]) => (0, Some("Wi-Fi")),
        // On a Mac, Wi-Fi is en0 too.
        () if starts_with(&["en", "eth"]) => {
            (1, Some(if cfg!(target_os = "macos") { "Wi-Fi or cable" } else { "Cable" }))
        }
        () => (2, None),
    }
}

#[test]
fn wifi_and_cable_come_before_vpns_and_containers() {
    let adapters = [
        ("lo", [127, 0, 0, 1]),
        ("tun0", [10, 8, 0, 2]),
        ("docker0", [172, 17, 0, 1]),
        ("vEthernet (WSL)", [172, 20, 0, 1]),
        ("eth1", [169, 254, 3, 4]),
        ("enp3s0", [192, 168, 1, 7]),
        ("wlp2s0", [192, 168, 1, 20]),
    ];
    let routes = ranked(adapters.map(|(name, address)| (name.into(), address.into())).into());
    let ids: Vec<_> = routes.iter().map(|route| route.id.as_str()).collect();
    assert_eq!(ids, ["wlp2s0", "enp3s0", "tun0", "docker0", "vEthernet (WSL)"]);
    assert_eq!(routes[0].name, "Wi-Fi (192.168.1.20)");
}
