//! A strip of `f64` under TIFF's predictor for floats, and then Deflate.

use std::io;

use flate2::{Compress, Compression, FlushCompress};

const ZLIB_HEADER: [u8; 2] = [0x78, 0x01];
const LAST_BLOCK: [u8; 5] = [1, 0, 0, 0xff, 0xff];

/// The low bytes of computed times are noise. They are stored as they are, since most of the time
/// would go on searching them for repeats that they do not have.
pub(super) fn compressed(strip: &[f64], cols: usize) -> io::Result<Vec<u8>> {
    let bytes = predicted(strip, cols);
    let (mut out, mut deflate) = (ZLIB_HEADER.to_vec(), Compress::new(Compression::fast(), false));
    let planes: Vec<_> = bytes.chunks(cols).map(is_noise).collect();
    let mut rest = &bytes[..];
    for run in planes.chunk_by(PartialEq::eq) {
        let own = rest.split_off(..run.len() * cols).expect("the runs add up");
        out.reserve(own.len() + own.len() / 4 + 256);
        if run[0] {
            own.chunks(u16::MAX.into()).for_each(|block| store(block, &mut out));
        } else {
            // After a full flush nothing refers back, so other blocks may come between.
            deflate.compress_vec(own, &mut out, FlushCompress::Full)?;
        }
    }
    out.extend(LAST_BLOCK);
    out.extend(simd_adler32::adler32(&bytes.as_slice()).to_be_bytes());
    Ok(out)
}

/// Each row becomes the top bytes of all its values, then all the next bytes and so on, and each
/// byte is stored less the one before it.
fn predicted(strip: &[f64], cols: usize) -> Vec<u8> {
    let (mut planes, mut steps) = (vec![0; 1 + 8 * cols], Vec::with_capacity(8 * strip.len()));
    for row in strip.chunks(cols) {
        let mut each = planes[1..].chunks_exact_mut(cols);
        let mut each: [_; 8] = std::array::from_fn(|_| each.next().expect("eight planes"));
        for (col, value) in row.iter().enumerate() {
            each.iter_mut().zip(value.to_be_bytes()).for_each(|(plane, byte)| plane[col] = byte);
        }
        steps
            .extend(planes.iter().zip(&planes[1..]).map(|(before, own)| own.wrapping_sub(*before)));
    }
    steps
}

/// Among 256 random bytes about 162 differ. A shorter plane is not worth telling apart.
fn is_noise(plane: &[u8]) -> bool {
    let mut seen = [false; 256];
    plane
        .iter()
        .step_by((plane.len() / 256).max(1))
        .take(256)
        .for_each(|&byte| seen[usize::from(byte)] = true);
    plane.len() >= 256 && seen.iter().filter(|&&seen| seen).count() > 140
}

fn store(block: &[u8], out: &mut Vec<u8>) {
    let length = block.len() as u16;
    out.push(0);
    out.extend([length, !length].map(u16::to_le_bytes).as_flattened());
    out.extend(block);
}
