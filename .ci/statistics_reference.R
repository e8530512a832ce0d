# Every statistic once more, by R's own tests and models. Each function gives a row for each test.

estimate <- function(values) {
  data.frame(effect = values[[1]], effect_low = values[[2]], effect_high = values[[3]])
}

outcome <- function(test, statistic, df, p, effect, n) {
  df <- c(unname(df), NA, NA)
  cbind(data.frame(test, statistic = unname(statistic), df1 = df[1], df2 = df[2], p, n), effect)
}

from_htest <- function(test, found, effect, n) {
  outcome(test, found$statistic, found$parameter, found$p.value, effect, n)
}

# pt() only approximates large noncentralities.
t_below <- function(t, df, ncp) {
  if (abs(t) < 20) {
    return(suppressWarnings(pt(t, df, ncp)))
  }
  given <- function(z) dnorm(z) * pchisq(df * pmax((z + ncp) / t, 0)^2, df, lower.tail = t < 0)
  integrate(given, -9, 9, rel.tol = 1e-10)$value
}

t_effect <- function(t, df, scale) {
  end <- function(share) {
    uniroot(function(x) t_below(t, df, x) - share, t + c(-1, 1), extendInt = "down", tol = 1e-10)
  }
  estimate(scale * c(t, end(0.975)$root, end(0.025)$root))
}

noncentralities <- function(value, df, below) {
  end <- function(value, share) {
    if (below(value, 0) <= share) {
      return(0)
    }
    uniroot(function(x) below(value, x) - share, c(0, 50 + 20 * value), tol = 1e-10)$root
  }
  high <- end(value, 0.025)
  c(value, end(value, 0.975), if (high > value) high else end(df, 0.025))
}

eta_effect <- function(f, df) {
  ends <- noncentralities(f * df[1], df[1], function(x, ncp) pf(x / df[1], df[1], df[2], ncp))
  estimate(ends / (ends + df[2]))
}

chi_squared <- function(test, found, largest, n) {
  df <- found$parameter
  ends <- noncentralities(found$statistic, df, function(x, ncp) pchisq(x, df, ncp))
  from_htest(test, found, estimate(pmin(ends / largest, 1)), n)
}

within_contrast <- function(rows, weights, test = "within-contrast") {
  found <- t.test(rows %*% weights)
  n <- nrow(rows)
  from_htest(test, found, t_effect(found$statistic, n - 1, 1 / sqrt(n)), n)
}

paired_t <- function(a, b) within_contrast(cbind(a, b), c(1, -1), "paired-t")

between_contrast <- function(groups, weights, test = "between-contrast") {
  groups <- groups[weights != 0]
  weights <- weights[weights != 0] / sum(pmax(weights, 0))
  parts <- weights^2 * sapply(groups, var) / lengths(groups)
  t <- sum(weights * sapply(groups, mean)) / sqrt(sum(parts))
  df <- sum(parts)^2 / sum(parts^2 / (lengths(groups) - 1))
  fit <- lm(unlist(groups) ~ factor(rep(seq_along(groups), lengths(groups))))
  half <- fit$df.residual / 2
  scale <- exp(lgamma(half) - lgamma(half - 0.5)) / sqrt(half) * sqrt(sum(parts)) / sigma(fit)
  outcome(test, t, df, 2 * pt(-abs(t), df), t_effect(t, df, scale), nobs(fit))
}

welch_t <- function(a, b) {
  effect <- between_contrast(list(a, b), c(1, -1))[c("effect", "effect_low", "effect_high")]
  from_htest("welch-t", t.test(a, b), effect, length(c(a, b)))
}

rank_biserial <- function(value, largest, variance) {
  trials <- largest^2 / 4 / variance
  found <- suppressWarnings(prop.test(value / largest * trials, trials, correct = FALSE))
  estimate(2 * c(value / largest, found$conf.int) - 1)
}

both_tails <- function(sums, ours) min(1, 2 * mean(sums <= ours), 2 * mean(sums >= ours))

# R has no exact test with ties, so all arrangements are listed then.
wilcoxon <- function(a, b) {
  d <- round(a - b, 9)
  d <- d[d != 0]
  ranks <- rank(abs(d))
  exact <- length(d) <= 50
  found <- suppressWarnings(wilcox.test(d, exact = exact))
  if (exact && anyDuplicated(ranks)) {
    sums <- Reduce(function(sums, rank) c(sums, sums + rank), ranks, 0)
    found$p.value <- both_tails(sums, found$statistic)
  }
  effect <- rank_biserial(found$statistic, sum(ranks), sum(ranks^2) / 4)
  from_htest("wilcoxon", found, effect, length(a))
}

mann_whitney <- function(a, b) {
  ranks <- rank(round(c(a, b), 9))
  first <- seq_along(a)
  n <- length(ranks)
  found <- suppressWarnings(wilcox.test(ranks[first], ranks[-first], exact = n <= 50))
  if (n <= 50 && anyDuplicated(ranks)) {
    found$p.value <- both_tails(colSums(combn(ranks, length(a))), sum(ranks[first]))
  }
  largest <- length(a) * length(b)
  effect <- rank_biserial(found$statistic, largest, var(ranks) * largest / n)
  from_htest("mann-whitney", found, effect, n)
}

friedman <- function(rows) {
  found <- friedman.test(round(rows, 9))
  chi_squared("friedman", found, nrow(rows) * (ncol(rows) - 1), nrow(rows))
}

kruskal_wallis <- function(groups) {
  n <- sum(lengths(groups))
  chi_squared("kruskal-wallis", kruskal.test(lapply(groups, round, 9)), n - 1, n)
}

ranked <- function(values) replace(values, TRUE, rank(round(values, 9)))

within_rank_contrast <- function(rows, weights) {
  if (sum(weights != 0) == 2) {
    return(wilcoxon(rows[, weights > 0], rows[, weights < 0]))
  }
  within_contrast(ranked(rows[, weights != 0]), weights[weights != 0], "rank-contrast")
}

between_rank_contrast <- function(groups, weights) {
  if (sum(weights != 0) == 2) {
    return(mann_whitney(unlist(groups[weights > 0]), unlist(groups[weights < 0])))
  }
  groups <- groups[weights != 0]
  between_contrast(relist(ranked(unlist(groups)), groups), weights[weights != 0], "rank-contrast")
}

# A design is a list of the levels between, the levels within, and a matrix for each group.
# `test` gets the columns that span a term among the groups and among the cells, and the columns of
# all other terms among the groups.
each_term <- function(design, test) {
  levels <- c(design[[1]], design[[2]])
  is_between <- seq_along(levels) <= length(design[[1]])
  span <- function(chosen, kind) {
    own <- Map(function(k, used) if (used) contr.sum(k) else matrix(1, k), levels, chosen)
    Reduce(kronecker, own[kind], matrix(1))
  }
  terms <- as.matrix(expand.grid(rep(list(c(FALSE, TRUE)), length(levels))))
  of_groups <- terms[seq_len(2^sum(is_between)), , drop = FALSE]
  rows <- lapply(order(rowSums(terms))[-1], function(index) {
    term <- terms[index, ]
    others <- Filter(function(other) any(other != (term & is_between)), asplit(of_groups, 1))
    others <- do.call(cbind, lapply(others, span, is_between))
    test(span(term, is_between), span(term, !is_between), others)
  })
  do.call(rbind, rows)
}

# Type III: the full model against that without the term, in sum-to-zero coding.
type_three <- function(groups, between, within, others, test) {
  group <- rep(seq_along(groups), sapply(groups, nrow))
  y <- do.call(rbind, groups) %*% qr.Q(qr(within))
  fit <- function(x) if (is.null(x)) lm(y ~ 0) else lm(y ~ 0 + x)
  full <- fit(cbind(between, others)[group, ])
  reduced <- fit(others[group, ])
  if (ncol(y) == 1) {
    found <- anova(reduced, full)
    epsilon <- 1
  } else {
    found <- anova(reduced, full, test = "Spherical")
    roots <- eigen(estVar(full))$values
    epsilon <- mean(roots)^2 / mean(roots^2)
  }
  df <- c(ncol(between), full$df.residual) * ncol(y) * epsilon
  p <- found[2, if (ncol(y) == 1) "Pr(>F)" else "G-G Pr"]
  outcome(test, found$F[2], df, p, eta_effect(found$F[2], df), nrow(y))
}

factorial_anova <- function(design) {
  groups <- design[[3]]
  sizes <- sapply(groups, nrow)
  test <- if (length(groups) == 1) "rm-anova" else "mixed-anova"
  if (length(design[[2]]) == 0) test <- "anova"
  rows <- each_term(design, function(...) type_three(groups, ..., test))
  if (test == "anova" && length(design[[1]]) == 1 && var(sizes) > 0) {
    found <- oneway.test(unlist(groups) ~ rep(seq_along(groups), sizes))
    effect <- rows[c("effect", "effect_low", "effect_high")]
    rows <- from_htest("welch-anova", found, effect, sum(sizes))
  }
  rows
}

# The ANOVA-type statistic in the matrix form of Brunner, Domhof and Langer (2002).
anova_type <- function(groups, between, within, others) {
  span <- kronecker(between, within)
  projection <- span %*% solve(crossprod(span), t(span))
  parts <- lapply(seq_along(groups), function(g) {
    place <- diag(as.numeric(seq_along(groups) == g), length(groups))
    projection %*% kronecker(place, cov(groups[[g]]) / nrow(groups[[g]]))
  })
  of_square <- function(m) sum(diag(m %*% m))
  whole <- Reduce(`+`, parts)
  error <- sum(diag(whole))
  means <- unlist(lapply(groups, colMeans))
  f <- drop(means %*% projection %*% means) / error
  df <- error^2 / c(of_square(whole), sum(sapply(parts, of_square) / (sapply(groups, nrow) - 1)))
  row <- type_three(groups, between, within, others, "rank-anova")
  row[c("statistic", "df1", "df2", "p")] <- c(f, df, pf(f, df[1], df[2], lower.tail = FALSE))
  row
}

rank_anova <- function(design) {
  groups <- design[[3]]
  if (length(c(design[[1]], design[[2]])) > 1) {
    groups <- relist(ranked(unlist(groups)), groups)
    each_term(design, function(...) anova_type(groups, ...))
  } else if (length(groups) == 1) {
    rows <- groups[[1]]
    if (ncol(rows) == 2) wilcoxon(rows[, 1], rows[, 2]) else friedman(rows)
  } else {
    if (length(groups) == 2) mann_whitney(groups[[1]], groups[[2]]) else kruskal_wallis(groups)
  }
}

holm <- function(p) data.frame(p = p.adjust(p, "holm"))

mean_interval <- function(values) estimate(c(mean(values), t.test(values)$conf.int))

within_intervals <- function(rows) {
  normalised <- rows - rowMeans(rows) + mean(rows)
  morey <- sqrt(ncol(rows) / (ncol(rows) - 1))
  widened <- function(x) mean_interval(mean(x) + morey * (x - mean(x)))
  do.call(rbind, apply(normalised, 2, widened))
}

cronbach_alpha <- function(rows) {
  k <- ncol(rows)
  alpha <- k / (k - 1) * (1 - sum(diag(cov(rows))) / sum(cov(rows)))
  df <- nrow(rows) - 1
  estimate(c(alpha, 1 - (1 - alpha) * qf(c(0.975, 0.025), df, df * (k - 1))))
}

# One table from a matrix for each participant, of those who have two rows or more.
stacked <- function(people, columns) {
  people <- Filter(function(rows) nrow(rows) > 1, people)
  games <- setNames(data.frame(do.call(rbind, people)), columns)
  cbind(games, who = factor(rep(seq_along(people), sapply(people, nrow))))
}

rm_correlation <- function(people) {
  games <- stacked(people, c("x", "y"))
  fit <- lm(y ~ who + x, games)
  slope <- coef(summary(fit))["x", ]
  squares <- anova(fit)[c("x", "Residuals"), "Sum Sq"]
  r <- sign(slope[1]) * sqrt(squares[1] / sum(squares))
  ends <- tanh(atanh(r) + qnorm(c(0.025, 0.975)) / sqrt(fit$df.residual - 1))
  n <- nlevels(games$who)
  outcome("rm-correlation", slope[3], fit$df.residual, slope[[4]], estimate(c(r, ends)), n)
}

# The test, and then the slope.
trend <- function(people) {
  games <- stacked(people, c("condition", "position", "value"))
  marks <- function(x) outer(x, unique(x), "==")
  slope <- function(games) {
    x <- cbind(marks(games$who), marks(games$condition), position = games$position)
    lm.fit(x, games$value)$coefficients[["position"]]
  }
  others <- sapply(levels(games$who), function(who) slope(games[games$who != who, ]))
  n <- length(others)
  error <- sd(others) * (n - 1) / sqrt(n)
  t <- slope(games) / error
  test <- outcome("trend", t, n - 1, 2 * pt(-abs(t), n - 1), t_effect(t, n - 1, 1 / sqrt(n)), n)
  ends <- estimate(slope(games) + error * qt(c(0.5, 0.025, 0.975), n - 1))
  rbind(test, outcome(NA, NA, NULL, NA, ends, NA))
}

# Stops unless the rows have the expected values in all of the expected columns.
compare <- function(what, found, expected, tolerance = 1e-5) {
  for (column in names(expected)) {
    ours <- if (is.null(found[[column]])) NA else found[[column]]
    theirs <- expected[[column]]
    close <- if (is.character(theirs)) {
      ours == theirs
    } else {
      abs(ours - theirs) <= tolerance * (abs(theirs) + if (column == "p") 1e-9 else 0.1)
    }
    if (nrow(found) != nrow(expected) || !isTRUE(all(close | is.na(ours) & is.na(theirs)))) {
      print(list(found = found, expected = expected), digits = 10)
      stop(what, ": ", column, " differs")
    }
  }
}
