//! What a test gives, or why it gives nothing.

/// A result, or the reason why the data allow none.
pub type Result<T> = std::result::Result<T, Refusal>;

/// Why the data allow no result. Each is displayed as a sentence for the researcher.
#[derive(Debug, Clone, Copy, PartialEq, Eq, thiserror::Error)]
pub enum Refusal {
    /// Too few participants, in all or in a group.
    #[error(
        "There are too few participants: this needs {needed} with complete data in each group."
    )]
    TooFew {
        /// The smallest number that would do.
        needed: usize,
    },
    /// A group has nobody in it.
    #[error("A group has no participant with complete data.")]
    EmptyCell,
    /// The error variance is zero, or only rounding noise.
    #[error("The values, or the differences between them, do not vary, so no test is possible.")]
    NoVariance,
    /// A value is NaN, infinite, or too large to square.
    #[error("A value is missing or is not a usable number.")]
    NotFinite,
    /// Rows differ in length, or there is nothing to compare.
    #[error("This needs two or more things to compare, and the same ones for every participant.")]
    Shape,
    /// The weights are not a contrast.
    #[error("A contrast needs a weight for each condition; they must sum to 0 and not all be 0.")]
    Weights,
    /// The conditions explain the order of games.
    #[error("The order of games varies too little to tell its effect from that of the conditions.")]
    Confounded,
}

/// A value with its 95% confidence interval.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Estimate {
    /// The estimate itself.
    pub value: f64,
    /// The interval's lower end.
    pub low: f64,
    /// The interval's upper end.
    pub high: f64,
}

impl Estimate {
    /// The same on another scale. `scale` must be increasing.
    pub(crate) fn map(self, scale: impl Fn(f64) -> f64) -> Self {
        let [value, low, high] = [self.value, self.low, self.high].map(scale);
        Self { value, low, high }
    }

    pub(crate) fn around(value: f64, margin: f64) -> Self {
        let (low, high) = (value - margin, value + margin);
        Self { value, low, high }
    }
}

/// The outcome of a significance test.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Test {
    /// Which test it is.
    pub method: Method,
    /// The statistic that [`Method::symbol`] names.
    pub statistic: f64,
    /// The degrees of freedom of t or χ², or the first of F, after any correction.
    pub df1: Option<f64>,
    /// The second degrees of freedom of F, after any correction.
    pub df2: Option<f64>,
    /// The two-sided p value.
    pub p: f64,
    /// The effect size that [`Method::effect_symbol`] names.
    pub effect: Estimate,
    /// The number of participants.
    pub n: usize,
    /// Greenhouse and Geisser's epsilon, where sphericity is in question.
    pub epsilon: Option<f64>,
}

/// A kind of test.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Method {
    /// Two conditions within participants.
    PairedT,
    /// Two groups.
    WelchT,
    /// Factors within participants only.
    RmAnova,
    /// Factors between participants only.
    Anova,
    /// One factor between participants, with groups of unequal size.
    WelchAnova,
    /// Factors of both kinds.
    MixedAnova,
    /// Weighted conditions.
    WithinContrast,
    /// Weighted groups.
    BetweenContrast,
    /// Two conditions, by ranks.
    Wilcoxon,
    /// Two groups, by ranks.
    MannWhitney,
    /// More conditions, by ranks.
    Friedman,
    /// More groups, by ranks.
    KruskalWallis,
    /// Several factors, by ranks.
    RankAnova,
    /// More than two weighted conditions or groups, by ranks.
    RankContrast,
    /// Two measures, within participants.
    RmCorrelation,
    /// Change over the order of games.
    Trend,
}

impl Method {
    #[rustfmt::skip]
    fn words(self) -> [&'static str; 4] {
        match self {
            Self::PairedT => ["paired-t", "paired t test", "t", "d_z"],
            Self::WelchT => ["welch-t", "Welch's t test", "t", "g"],
            Self::RmAnova => ["rm-anova", "repeated-measures ANOVA", "F", "η²_p"],
            Self::Anova => ["anova", "ANOVA", "F", "η²_p"],
            Self::WelchAnova => ["welch-anova", "Welch's ANOVA", "F", "η²_p"],
            Self::MixedAnova => ["mixed-anova", "mixed ANOVA", "F", "η²_p"],
            Self::WithinContrast => ["within-contrast", "contrast within participants", "t", "d_z"],
            Self::BetweenContrast => ["between-contrast", "contrast between groups", "t", "g"],
            Self::Wilcoxon => ["wilcoxon", "Wilcoxon signed-rank test", "V", "r_rb"],
            Self::MannWhitney => ["mann-whitney", "Mann-Whitney test", "U", "r_rb"],
            Self::Friedman => ["friedman", "Friedman test", "χ²", "W"],
            Self::KruskalWallis => ["kruskal-wallis", "Kruskal-Wallis test", "H", "ε²"],
            Self::RankAnova => ["rank-anova", "ANOVA-type test of ranks", "F", "η²_p"],
            Self::RankContrast => ["rank-contrast", "contrast of ranks", "t", "d"],
            Self::RmCorrelation => ["rm-correlation", "repeated-measures correlation", "t", "r_rm"],
            Self::Trend => ["trend", "test of the slope over games", "t", "d_z"],
        }
    }

    /// The name in tables, such as `paired-t`.
    pub fn name(self) -> &'static str {
        self.words()[0]
    }

    /// The name in a sentence, such as "paired t test".
    pub fn title(self) -> &'static str {
        self.words()[1]
    }

    /// The statistic's symbol.
    pub fn symbol(self) -> &'static str {
        self.words()[2]
    }

    /// The effect size's symbol. What follows `_` is a subscript.
    pub fn effect_symbol(self) -> &'static str {
        self.words()[3]
    }

    /// Whether the effect size cannot exceed 1, so that APA style drops its leading zero.
    pub fn effect_is_bounded(self) -> bool {
        !matches!(self.effect_symbol(), "d_z" | "g" | "d")
    }
}
