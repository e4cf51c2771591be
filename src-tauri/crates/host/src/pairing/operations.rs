use std::sync::Arc;

use nudge_api::{
    Caller, Change, CreatePairing, Device, Devices, Error, ListDevices, Pairing, RenameDevice, Result, RevokeDevice,
    SetPhoneAccess, limits,
};
use qrcode::{Color, QrCode};

use super::Kind;
use crate::{Host, phone};

pub async fn create_pairing(host: &Arc<Host>, _: &Caller, CreatePairing { phone }: CreatePairing) -> Result<Pairing> {
    if phone != Some(true) {
        let (code, expires_at) = host.pairings.issue_code(Kind::Browser);
        return Ok(Pairing { url: format!("{}/#pair={code}", host.url()), expires_at, qr: None });
    }
    let address = host
        .phone
        .url()
        .ok_or_else(|| Error::conflict("Phones cannot reach this computer. Turn on \"Use on my phone\"."))?;
    let (code, expires_at) = host.pairings.issue_code(Kind::Phone);
    let url = format!("{address}/#pair={code}");
    let code = QrCode::new(&url).map_err(Error::internal)?;
    let row = |row: &[Color]| row.iter().map(|color| color.select('1', '0')).collect();
    Ok(Pairing { qr: Some(code.to_colors().chunks(code.width()).map(row).collect()), url, expires_at })
}

pub async fn list_devices(host: &Arc<Host>, caller: &Caller, _: ListDevices) -> Result<Devices> {
    let phone = phone::describe(host).await;
    let describe = |device: &super::Device| Device {
        id: device.id.clone(),
        name: device.name.clone(),
        is_phone: device.is_phone,
        is_this: caller.device_id.as_ref() == Some(&device.id),
        paired_at: device.paired_at,
        last_used_at: device.last_used_at,
    };
    Ok(Devices { devices: host.pairings.saved.borrow().devices.iter().map(describe).collect(), phone })
}

pub async fn rename_device(host: &Arc<Host>, caller: &Caller, input: RenameDevice) -> Result<Devices> {
    let name = limits::title("name", &input.name)?;
    check_known(host, &input.device_id)?;
    host.pairings.change(&input.device_id, |device| device.name = name)?;
    changed(host, caller).await
}

pub async fn revoke_device(
    host: &Arc<Host>,
    caller: &Caller,
    RevokeDevice { device_id }: RevokeDevice,
) -> Result<Devices> {
    check_known(host, &device_id)?;
    host.pairings.save(|saved| saved.devices.retain(|device| device.id != device_id))?;
    changed(host, caller).await
}

pub async fn set_phone_access(host: &Arc<Host>, caller: &Caller, input: SetPhoneAccess) -> Result<Devices> {
    phone::set(host, input).await?;
    changed(host, caller).await
}

fn check_known(host: &Host, id: &str) -> Result<()> {
    let is_known = host.pairings.saved.borrow().devices.iter().any(|device| device.id == id);
    is_known.then_some(()).ok_or_else(|| Error::not_found("That device is not paired. List the devices again."))
}

async fn changed(host: &Arc<Host>, caller: &Caller) -> Result<Devices> {
    host.feed.publish(Change::Devices);
    list_devices(host, caller, ListDevices {}).await
}
