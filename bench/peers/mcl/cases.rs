//! mcl on its BN254, BN_SNARK1 and BLS12-381.

#[path = "../module.rs"]
mod module;

use mcl_rust::{final_exp, init, pairing, CurveType, Fr, G1, G2, GT};
use module::{pairs, scalar, Case};
use std::sync::Mutex;

extern "C" {
    // The crate links this, and has no wrapper for it.
    fn mclBn_millerLoopVec(f: *mut GT, ps: *const G1, qs: *const G2, n: usize);
}

/// mcl keeps one global curve, and compiles its field code anew whenever that is set.
fn select(curve: &str) -> Option<()> {
    static SELECTED: Mutex<String> = Mutex::new(String::new());
    let mut selected = SELECTED.lock().ok()?;
    if *selected != curve {
        let kind = match curve {
            "alt_bn128" => CurveType::SNARK,
            "bn254_nogami" => CurveType::BN254,
            "bls12_381" => CurveType::BLS12_381,
            _ => return None,
        };
        init(kind).then_some(())?;
        curve.clone_into(&mut selected);
    }
    Some(())
}

/// Affine, as points are once decoded.
fn points(i: usize) -> Option<(G1, G2)> {
    let (mut p, mut q) = (G1::zero(), G2::zero());
    (p.set_hash_of(&scalar(i, 256)) && q.set_hash_of(&scalar(i, 256))).then_some(())?;
    let (mut affine_p, mut affine_q) = (G1::zero(), G2::zero());
    G1::normalize(&mut affine_p, &p);
    G2::normalize(&mut affine_q, &q);
    Some((affine_p, affine_q))
}

fn product(n: usize) -> Option<Case> {
    let (ps, qs): (Vec<G1>, Vec<G2>) = (0..n).map(points).collect::<Option<_>>()?;
    let (mut f, mut e) = (GT::zero(), GT::zero());
    Some(Box::new(move || {
        if n == 1 {
            pairing(&mut e, &ps[0], &qs[0]);
        } else {
            // Both vectors hold n points.
            unsafe { mclBn_millerLoopVec(&mut f, ps.as_ptr(), qs.as_ptr(), n) };
            final_exp(&mut e, &f);
        }
    }))
}

fn case(curve: &str, operation: &str) -> Option<Case> {
    select(curve)?;
    let (p, q) = points(0)?;
    let (mut kp, mut kq, mut k) = (G1::zero(), G2::zero(), Fr::zero());
    k.set_little_endian_mod(&scalar(99, 256)).then_some(())?;
    match operation {
        "g1_mul" => Some(Box::new(move || G1::mul(&mut kp, &p, &k))),
        "g2_mul" => Some(Box::new(move || G2::mul(&mut kq, &q, &k))),
        _ => product(pairs(operation)?),
    }
}
