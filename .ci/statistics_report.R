# Recomputes the rows of `study report --statistics` from the exported tables, for studies that bots
# play and one of them leaves. Usage: Rscript .ci/statistics_report.R PATH/TO/fourfive

r <- new.env()
sys.source(".ci/statistics_reference.R", r)

study <- function(...) stopifnot(system2(commandArgs(TRUE), c("study", ...), stdout = FALSE) == 0)

write_study <- function(groups, conditions) {
  dealers <- c("true-random", "grab-bag", "nicetris")[seq_along(conditions)]
  writeLines(con = "study.toml", c(
    'name = "check"\nseed = 1',
    '[defaults]\ntime_limit_s = 30\nspeed = { model = "fixed", ms_per_row = 400 }',
    sprintf('[[group]]\nname = "%s"', groups),
    sprintf('[[condition]]\nname = "%s"\ndealer = "%s"\npreviews = 0', conditions, dealers),
    '[[step]]\ntype = "games"\norder = "latin-square"',
    sprintf("conditions = [%s]", toString(dQuote(conditions, FALSE))),
    '[[step.after_each]]\ntype = "questionnaire"\ntitle = "That game"',
    '[[step.after_each.question]]\nid = "fun"\ntype = "likert"\ntext = "Was it fun?"',
    'low = "No"\nhigh = "Yes"\n[analysis]\nprimary = "lines"',
    if (length(conditions) == 3) {
      '[[analysis.contrast]]\nname = "c"\nweights = { a = -1, b = -1, c = 2 }'
    }
  ))
}

# Leaves the logs as a crash just before that game would.
drop_out <- function(folder, game) {
  log <- sprintf("game-%02d.jsonl", game)
  session <- readLines(file.path(folder, "session.jsonl"))
  kept <- seq_len(grep(log, session, fixed = TRUE)[1] - 1)
  writeLines(session[kept], file.path(folder, "session.jsonl"))
  unlink(c(file.path(folder, log), "data/*.zip"))
}

included <- function(name) {
  table <- read.csv(file.path("tables", paste0(name, ".csv")), colClasses = c(group = "character"))
  table[table$included, ]
}

read_games <- function() {
  games <- included("games")
  of_game <- function(table, column) {
    means <- tapply(table[[column]], paste(table$subject, table$game), mean)
    means[paste(games$subject, games$game)]
  }
  games$pile_height <- as.vector(of_game(included("pieces"), "pile_height"))
  games$fun <- as.vector(of_game(included("answers"), "number"))
  games
}

termed <- function(term, rows, p_adjusted = NA) cbind(term, rows, p_adjusted)

# Each of two tests on all pairs of levels.
pairs <- function(levels, ...) {
  all <- combn(names(levels), 2, simplify = FALSE)
  family <- function(test) {
    rows <- do.call(rbind, lapply(all, function(pair) test(levels[[pair[1]]], levels[[pair[2]]])))
    adjusted <- if (length(all) > 1) p.adjust(rows$p, "holm") else NA
    termed(sapply(all, paste, collapse = " - "), rows, adjusted)
  }
  do.call(rbind, lapply(list(...), family))
}

comparisons <- function(games, measure) {
  wide <- na.omit(tapply(games[[measure]], games[c("subject", "condition")], mean))
  group <- games$group[match(rownames(wide), games$subject)]
  groups <- unname(split.data.frame(wide, group))
  counts <- c(group = length(groups), condition = ncol(wide))
  factors <- counts[counts > 1]
  design <- list(factors[names(factors) == "group"], factors[names(factors) == "condition"], groups)
  terms <- c(names(factors), if (length(factors) == 2) "group:condition")
  in_pairs <- function(count) count > 2 || count == 2 && length(factors) == 1
  weights <- c(-1, -1, 2)
  rbind(
    if (prod(factors) > 2) termed(terms, rbind(r$factorial_anova(design), r$rank_anova(design))),
    if (in_pairs(ncol(wide))) pairs(data.frame(wide), r$paired_t, r$wilcoxon),
    if (in_pairs(length(groups))) pairs(split(rowMeans(wide), group), r$welch_t, r$mann_whitney),
    if (ncol(wide) == 3 && measure == "lines") {
      both <- rbind(r$within_contrast(wide, weights), r$within_rank_contrast(wide, weights))
      termed("planned: c", both)
    }
  )
}

over_games <- function(games, measure) {
  people <- function(...) split.data.frame(cbind(...), games$subject)
  condition <- as.integer(factor(games$condition))
  rbind(
    termed("order", r$trend(people(condition, games$game, games[[measure]]))[1, ]),
    if (measure == "fun") {
      termed("pile_height", r$rm_correlation(people(games$pile_height, games$fun)))
    }
  )
}

check <- function(groups, conditions, bots) {
  dir.create(folder <- tempfile())
  setwd(folder)
  write_study(groups, conditions)
  for (id in paste0("P", seq_len(bots))) {
    study("run study.toml --bot mixed --data data --participant", id)
  }
  drop_out("data/P2", length(conditions))
  study("export data --out tables")
  study("report data --out report.html --statistics statistics.csv")
  games <- read_games()
  found <- read.csv("statistics.csv")
  # The dropout's finished games count, where a test can use them.
  stopifnot(min(found$n[found$term %in% c("a - b", "group")]) == bots - 1)
  stopifnot(all(found$n[found$term == "order"] == bots - (length(conditions) < 3)))
  for (measure in c("lines", "pile_height", "fun")) {
    expected <- comparisons(games, measure)
    if (length(conditions) > 1) expected <- rbind(expected, over_games(games, measure))
    own <- found[found$measure == measure & !grepl("holes|bumpiness", found$term), ]
    sorted <- function(rows) rows[order(rows$term, rows$test), ]
    what <- paste(measure, "of", toString(c(groups, conditions)))
    r$compare(what, sorted(own), sorted(expected))
    cat(nrow(own), "rows agree with R for", what, "\n")
  }
}

check(NULL, c("a", "b"), 8)
check(NULL, c("a", "b", "c"), 8)
check(c("x", "y", "z"), "a", 15)
check(c("x", "y"), c("a", "b", "c"), 10)
