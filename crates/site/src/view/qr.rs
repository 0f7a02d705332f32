use qrcode::{Color, QrCode};
use serde::Serialize;

/// A URL with its QR code, as rows of `1` for dark and `0` for light.
#[derive(Debug, Serialize)]
pub struct Link {
    url: String,
    qr: Vec<String>,
}

impl Link {
    pub fn new(url: String) -> Link {
        let rows = |code: QrCode| {
            let row = |modules: &[Color]| modules.iter().map(|module| module.select('1', '0')).collect();
            code.to_colors().chunks(code.width()).map(row).collect()
        };
        Link { qr: QrCode::new(&url).map(rows).unwrap_or_default(), url }
    }
}
