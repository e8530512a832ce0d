use fourfive_blocks::{Piece, perft};

#[test]
fn perft_gives_the_reference_counts() {
    for (queue, count) in [
        ("", 1),
        ("I", 17),
        ("IO", 153),
        ("IOL", 5_266),
        ("IOLJ", 188_374),
        ("IOLJS", 3_497_187),
        ("IOLJSZ", 67_002_200),
        ("TIOLJ", 7_451_934),
        ("IIIIII", 33_325_345),
    ] {
        let pieces = Piece::parse_list(queue).unwrap();
        assert_eq!(perft(&pieces), Ok(count), "{queue}");
    }
}
