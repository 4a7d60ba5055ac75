//! Dot products of 8-bit rows with a 16-bit query. They are exact, so every processor agrees.

/// Rows are padded with zeros to a multiple of this.
pub(super) const LANES: usize = 64;

/// The product of one row.
#[inline]
pub(super) fn dot(row: &[i8], query: &[i16]) -> i32 {
    row.iter().zip(query).map(|(&a, &b)| i32::from(a) * i32::from(b)).sum()
}

/// The product of every row.
pub(super) fn dots(rows: &[i8], query: &[i16]) -> Vec<i32> {
    let mut products = Vec::with_capacity(rows.len() / query.len());
    #[cfg(target_arch = "x86_64")]
    x86::dots(rows, query, &mut products);
    let rest = rows.chunks_exact(query.len()).skip(products.len());
    products.extend(rest.map(|row| dot(row, query)));
    products
}

/// The compiler sums each row's lanes apart, which takes longer than multiplying them. Here eight
/// rows share that work. Any that are left over are left to the caller.
#[cfg(target_arch = "x86_64")]
mod x86 {
    use std::arch::x86_64::__m256i;

    use pulp::x86::{V3, V4};
    use pulp::{bytemuck, cast};

    pub(super) fn dots(rows: &[i8], query: &[i16], products: &mut Vec<i32>) {
        if let Some(simd) = V4::try_new() {
            let (avx, bw) = (simd.avx512f, simd.avx512bw);
            simd.vectorize(
                #[inline(always)]
                || {
                    let add = |sum, row: [i8; 32], query| {
                        let row = bw._mm512_cvtepi8_epi16(cast(row));
                        avx._mm512_add_epi32(sum, bw._mm512_madd_epi16(row, cast(query)))
                    };
                    let halve = |sum| {
                        let [low, high] = cast(sum);
                        simd.avx2._mm256_add_epi32(low, high)
                    };
                    in_eights(*simd, rows, query, add, halve, products);
                },
            );
        } else if let Some(simd) = V3::try_new() {
            with_avx2(simd, rows, query, products);
        }
    }

    pub(super) fn with_avx2(simd: V3, rows: &[i8], query: &[i16], products: &mut Vec<i32>) {
        let avx = simd.avx2;
        simd.vectorize(
            #[inline(always)]
            || {
                let add = |sum, row: [i8; 16], query| {
                    let row = avx._mm256_cvtepi8_epi16(cast(row));
                    avx._mm256_add_epi32(sum, avx._mm256_madd_epi16(row, cast(query)))
                };
                in_eights(simd, rows, query, add, |sum| sum, products);
            },
        );
    }

    /// `add` adds the products of `N` numbers to a sum, which `narrow` turns into eight lanes.
    #[inline(always)]
    fn in_eights<const N: usize, Sum: bytemuck::Pod>(
        V3 { avx2: avx, .. }: V3,
        rows: &[i8],
        query: &[i16],
        add: impl Fn(Sum, [i8; N], [i16; N]) -> Sum,
        narrow: impl Fn(Sum) -> __m256i,
        products: &mut Vec<i32>,
    ) {
        let parts = query.as_chunks::<N>().0;
        for block in rows.as_chunks::<N>().0.chunks_exact(8 * parts.len()) {
            let mut sums = [Sum::zeroed(); 8];
            for (at, &part) in parts.iter().enumerate() {
                for (row, sum) in sums.iter_mut().enumerate() {
                    *sum = add(*sum, block[row * parts.len() + at], part);
                }
            }
            let [a, b, c, d, e, f, g, h] = sums;
            let pair = |a, b| avx._mm256_hadd_epi32(narrow(a), narrow(b));
            let first = avx._mm256_hadd_epi32(pair(a, b), pair(c, d));
            let last = avx._mm256_hadd_epi32(pair(e, f), pair(g, h));
            let low = avx._mm256_permute2x128_si256::<0x20>(first, last);
            let high = avx._mm256_permute2x128_si256::<0x31>(first, last);
            products.extend_from_slice(&cast::<_, [i32; 8]>(avx._mm256_add_epi32(low, high)));
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn rows_give_the_same_together_as_apart() {
        for width in [LANES, 5 * LANES] {
            let rows: Vec<_> = (0..19 * width).map(|at| (at * 37 % 251) as i8).collect();
            let query: Vec<_> = (0..width).map(|at| (at * 613 % 8191) as i16 - 4095).collect();
            let apart: Vec<_> = rows.chunks(width).map(|row| dot(row, &query)).collect();
            assert_eq!(dots(&rows, &query), apart);
            #[cfg(target_arch = "x86_64")]
            if let Some(simd) = pulp::x86::V3::try_new() {
                let mut products = Vec::new();
                x86::with_avx2(simd, &rows, &query, &mut products);
                assert_eq!(products, apart[..16]);
            }
        }
    }
}
