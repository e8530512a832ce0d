use fourfive_blocks::{Board, Deal, DealerSpec, EventKind, Game, Piece, Rng, Rules};

use crate::by_hand::tap;

const DEALS: usize = 70_000;
const EMPTY: &str = "..........";

fn deals(spec: &DealerSpec, board: &str) -> Vec<Deal> {
    let (mut dealer, mut rng) = (spec.build().unwrap(), Rng::new(1));
    let board: Board = board.parse().unwrap();
    (0..DEALS).map(|_| dealer.deal(&board, &mut rng)).collect()
}

fn named(name: &str) -> DealerSpec {
    name.parse().unwrap()
}

/// Each piece's count must lie within four standard deviations of its share, in the order IJLOSTZ.
#[track_caller]
fn assert_shares(deals: &[Deal], shares: [u32; 7], fell_back: bool) {
    for (piece, share) in Piece::ALL.into_iter().zip(shares) {
        let p = f64::from(share) / f64::from(shares.iter().sum::<u32>());
        let count = deals.iter().filter(|deal| deal.piece == piece).count() as f64;
        let n = deals.len() as f64;
        assert!(
            (count - n * p).abs() <= 4.0 * (n * p * (1.0 - p)).sqrt(),
            "{piece}: {count}"
        );
    }
    assert!(deals.iter().all(|deal| deal.fell_back == fell_back));
}

#[test]
fn true_random_is_uniform_and_independent() {
    let deals = deals(&named("true-random"), EMPTY);
    assert_shares(&deals, [1; 7], false);
    let after_z: Vec<_> = deals
        .windows(2)
        .filter(|d| d[0].piece == Piece::Z)
        .map(|d| d[1])
        .collect();
    assert_shares(&after_z, [1; 7], false);
}

#[test]
fn grab_bag_deals_whole_bags_in_uniform_order() {
    let deals = deals(&named("grab-bag"), EMPTY);
    for bag in deals.chunks(7) {
        assert!(
            Piece::ALL
                .iter()
                .all(|piece| bag.iter().any(|deal| deal.piece == *piece))
        );
    }
    for place in 0..7 {
        assert_shares(
            &deals.chunks(7).map(|bag| bag[place]).collect::<Vec<_>>(),
            [1; 7],
            false,
        );
    }
}

#[test]
fn skewed_random_gives_s_and_z_their_share() {
    assert_shares(
        &deals(&named("skewed-random"), EMPTY),
        [2, 2, 2, 2, 5, 2, 5],
        false,
    );
    let always = DealerSpec::SkewedRandom { sz_percent: 100 };
    assert_shares(&deals(&always, EMPTY), [0, 0, 0, 0, 1, 0, 1], false);
}

#[test]
fn nicetris_deals_what_fits_or_else_i_l_or_o() {
    assert_shares(
        &deals(&named("nicetris"), EMPTY),
        [1, 1, 1, 1, 0, 1, 0],
        false,
    );
    assert_shares(
        &deals(&named("nicetris"), ".# .#"),
        [1, 1, 0, 0, 0, 0, 0],
        false,
    );
    assert_shares(
        &deals(&named("nicetris"), "#.#. #.#. #.#."),
        [1, 0, 1, 1, 0, 0, 0],
        true,
    );
}

#[test]
fn bust_head_deals_what_does_not_fit_or_else_its_fallback() {
    assert_shares(
        &deals(&named("bust-head"), EMPTY),
        [0, 0, 0, 0, 1, 0, 1],
        false,
    );
    assert_shares(&deals(&named("bust-head"), "...#......"), [1; 7], true);
    let harsh = DealerSpec::BustHead {
        fallback: "sz".parse().unwrap(),
    };
    assert_shares(&deals(&harsh, "...#......"), [0, 0, 0, 0, 1, 0, 1], true);
}

#[test]
fn without_previews_the_dealer_sees_the_board_on_which_the_piece_appears() {
    let mut rules = Rules::classic();
    rules.previews = 0;
    let mut game = Game::new(rules, &named("nicetris"), 5).unwrap();
    tap(&mut game, &"<<<<! <<! ! >>! >>>>! ".repeat(6));
    let mut checked = 0;
    for event in game.take_events() {
        if let EventKind::Piece { deal, grid, .. } = event.kind {
            assert!(deal.fell_back || grid.board().fits().contains(deal.piece));
            checked += 1;
        }
    }
    assert!(checked > 15);
}

#[test]
fn a_misspelt_dealer_gets_a_suggestion() {
    assert_eq!(named("Grab_Bag"), DealerSpec::GrabBag);
    let error = "nicetriss".parse::<DealerSpec>().unwrap_err().to_string();
    assert_eq!(
        error,
        r#"unknown dealer "nicetriss"; did you mean "nicetris"?"#
    );
}
