# Holds each function of fourfive-statistics against R, on generated data.
# Usage: Rscript .ci/statistics.R PATH/TO/examples/statistics

source(".ci/statistics_reference.R")
set.seed(1)

# Tied ratings come only in samples that are small enough to list, or too large for exact tests.
kinds <- list(
  list(n = 3, shape = identity, effect = 1),
  list(n = 14, shape = identity, effect = 0),
  list(n = 21, shape = exp, effect = -0.4),
  list(n = 6, shape = identity, effect = 40),
  list(n = 7, shape = function(z) round(z) / 10, effect = 0.5),
  list(n = 90, shape = function(z) pmin(pmax(round(3 + z), 1), 7), effect = 0.2)
)

requests_of <- function(n, shape, effect) {
  draw <- function(n, cells, shift = 0) {
    each <- rep(seq_len(cells), each = n)
    matrix(shape(rnorm(n) + rnorm(n * cells) * sqrt(each) + effect * (each + shift)), n)
  }
  design <- function(between, within, growth = 1) {
    group <- function(g) draw(n + growth * (g - 1), prod(within), g)
    list(I(as.numeric(between)), I(as.numeric(within)), lapply(seq_len(prod(between)), group))
  }
  rows <- draw(n, 4)
  groups <- lapply(1:4, function(g) drop(draw(n + g - 1, 1, g)))
  # Participants play from one to five games.
  games <- lapply(rep(c(4, 5, 3, 1), length.out = n + 1), function(count) {
    cbind(sample(c(0, 2, 2, 5, 5), count), seq_len(count), drop(draw(1, count)))
  })
  designs <- list(
    design(NULL, 2), design(NULL, 4), design(3, NULL, 0), design(3, NULL), design(2, NULL),
    design(2, 3), design(c(2, 3), NULL), design(NULL, c(3, 2)), design(c(3, 2), c(2, 3))
  )
  weights <- list(c(3, 1, -1, -3), c(1, 0, 1, -2), c(-1, 0, 1, 0))
  each <- function(names, arguments) {
    unlist(lapply(names, function(name) lapply(arguments, function(a) c(name, a))), FALSE)
  }
  c(
    each(c("paired_t", "wilcoxon"), list(list(rows[, 1], rows[, 2]))),
    each(c("welch_t", "mann_whitney"), list(groups[c(3, 1)])),
    each(c("friedman", "within_intervals", "cronbach_alpha"), list(list(rows))),
    each(c("within_contrast", "within_rank_contrast"), Map(list, list(rows), weights)),
    each(c("between_contrast", "between_rank_contrast"), Map(list, list(groups), weights)),
    each(c("anova", "rank_anova"), lapply(designs, list)),
    list(
      list("kruskal_wallis", groups), list("mean_interval", groups[[1]]),
      list("holm", round(runif(8)^3, 2)), list("trend", games),
      list("rm_correlation", lapply(games, function(own) own[, 2:3, drop = FALSE]))
    )
  )
}

requests <- unlist(lapply(kinds, do.call, what = requests_of), FALSE)
lines <- sapply(requests, jsonlite::toJSON, auto_unbox = TRUE, digits = I(17))
answers <- lapply(system2(commandArgs(TRUE), input = lines, stdout = TRUE), jsonlite::fromJSON)
stopifnot(length(answers) == length(requests))
for (index in seq_along(requests)) {
  name <- requests[[index]][[1]]
  expected <- do.call(sub("^anova$", "factorial_anova", name), requests[[index]][-1])
  compare(paste(name, "in request", index), answers[[index]], expected)
}
cat(sum(sapply(answers, nrow)), "results agree with R\n")
