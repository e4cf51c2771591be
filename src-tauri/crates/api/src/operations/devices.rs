use macro_rules_attribute::apply;

use crate::Time;

/// Makes a link that pairs one browser or phone. It works once, for 10 minutes.
#[apply(operation)]
#[declare(Host::create_pairing -> Pairing, Adds, for Owner)]
#[derive(Default)]
pub struct CreatePairing {
    /// For a phone, which needs phone access to be on. Otherwise for a browser on this computer, with all rights.
    pub phone: Option<bool>,
}

#[apply(wire)]
pub struct Pairing {
    pub url: String,
    pub expires_at: Time,
    /// A phone's link as a QR code: rows of 1 for dark and 0 for light, without the margin.
    pub qr: Option<Vec<String>>,
}

#[apply(wire)]
pub struct Device {
    pub id: String,
    /// Such as "Safari on iPhone".
    pub name: String,
    /// Otherwise it has the owner's rights.
    pub is_phone: bool,
    /// It is the one that asks.
    pub is_this: bool,
    pub paired_at: Time,
    /// To within a few minutes.
    pub last_used_at: Time,
}

#[apply(wire)]
pub struct Devices {
    pub devices: Vec<Device>,
    pub phone: PhoneAccess,
}

#[apply(wire)]
#[derive(Default)]
pub struct PhoneAccess {
    /// The owner has turned it on. It works while there is also a `url`.
    pub enabled: bool,
    pub url: Option<String>,
    /// The ways that a phone could take, best first.
    pub routes: Vec<PhoneRoute>,
    /// The one in use.
    pub route_id: Option<String>,
    /// The SHA-256 of our own certificate, as browsers show it. Absent through Tailscale.
    pub fingerprint: Option<String>,
    /// Why it is on but not working, with what to do.
    pub error: Option<String>,
}

#[apply(wire)]
pub struct PhoneRoute {
    pub id: String,
    /// Such as "Wi-Fi (192.168.1.20)".
    pub name: String,
    /// Trusted by browsers, and works away from home.
    pub is_tailscale: bool,
}

/// The paired browsers and phones, and how phones reach this computer.
#[apply(operation)]
#[declare(Host::list_devices -> Devices, Reads, for Owner)]
pub struct ListDevices {}

/// Renames a paired browser or phone.
#[apply(operation)]
#[declare(Host::rename_device -> Devices, Changes, for Owner)]
pub struct RenameDevice {
    pub device_id: String,
    pub name: String,
}

/// Unpairs a browser or phone, and cuts its open connection.
#[apply(operation)]
#[declare(Host::revoke_device -> Devices, Changes, for Owner)]
pub struct RevokeDevice {
    pub device_id: String,
}

/// Turns "Use on my phone" on or off. If it cannot be turned on, it stays as it was.
#[apply(operation)]
#[declare(Host::set_phone_access -> Devices, Changes, for Owner)]
#[derive(Default)]
pub struct SetPhoneAccess {
    pub enabled: bool,
    /// The best by default.
    pub route_id: Option<String>,
    /// Keeps the certificate's key in an owner-only file. Offer it after an error that names the keychain.
    pub insecure_storage: Option<bool>,
}
