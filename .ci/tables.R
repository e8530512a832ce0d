# Checks the export that tables.sh made, with read.csv at its defaults.
options(warn = 2)
out <- commandArgs(trailingOnly = TRUE)[1]
read <- function(name) read.csv(file.path(out, paste0(name, ".csv")))
is_kind <- list(
  boolean = is.logical, integer = is.numeric, number = is.numeric,
  text = is.character, "number or text" = is.character
)

codebook <- read("codebook")
for (columns in split(codebook, codebook$table)) {
  table <- read(columns$table[1])
  stopifnot(identical(names(table), columns$column), table$subject[1] == "sub-007")
  # CSV has no way to say that a seed's digits are text.
  for (i in which(columns$column != "seed")) {
    if (!all(is.na(table[[i]])) && !is_kind[[columns$type[i]]](table[[i]])) {
      stop(columns$table[i], "$", columns$column[i], " is ", class(table[[i]]))
    }
  }
}
games <- read("games")
stopifnot(
  nrow(subset(games, included)) == sum(games$exclusion_reason == ""),
  "'=1+1, \"好\" <b>&\n\tü " %in% read("answers")$value,
  identical(is.na(games$lines), games$interrupted | games$kind == "gomoku")
)

# The script that comes with the export, without its last part, which runs the model.
script <- new.env()
for (part in parse(file.path(out, "analysis.R"))) {
  if (is.call(part[[3]]) && identical(part[[3]][[1]], as.name("function"))) eval(part, script)
  if (identical(part[[2]], as.name("fit_model"))) break
}
script$folder <- out
typed <- script$read_table("games")
stopifnot(typed$participant[1] == "007", is.character(typed$seed), all(typed$included))

# With balanced data, the model's test of the conditions is the paired t test of people's means.
set.seed(1)
data <- expand.grid(game = 1:4, subject = 1:12, group = NA)
data$condition <- c("a", "b", "b", "a")[data$game]
cell <- interaction(data$subject, data$condition)
data$y <- rnorm(12, sd = 5)[data$subject] + rnorm(24, sd = 2)[cell] + rnorm(48)
means <- tapply(data$y, data[c("subject", "condition")], mean)
found <- anova(script$fit_model(data), type = "marginal")["condition", "p-value"]
stopifnot(abs(found - t.test(means[, 1], means[, 2], paired = TRUE)$p.value) < 1e-3)
cat("R reads the tables\n")
