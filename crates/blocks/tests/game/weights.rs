use fourfive_blocks::Weights;

const SAMPLE: &str = include_str!("dt10.weights");

#[test]
fn a_stored_file_gives_the_same_policy() {
    assert_eq!(SAMPLE.parse(), Ok(Weights::DT10));
}

#[test]
fn a_later_feature_is_refused_rather_than_left_out() {
    let later = format!("{SAMPLE}spins = 2").parse::<Weights>();
    let refusal = later.unwrap_err().to_string();
    assert!(
        refusal.starts_with(r#"12: unknown feature "spins""#),
        "{refusal}"
    );
}
