### The page in English, which the other files translate. docs/play.md says how to add a message.

## The title and the help

page-title = Shisan · Play gomoku and renju
tagline = Gomoku: the first to get five in a row wins.
help = Help
help-title = How to play
help-game = Black and white take turns to place a stone where two lines cross. Black begins. The first to get five in a row, across, down or diagonally, wins.
help-rule = This game's rule is { $rule }. { $note }
help-threats = A four must be blocked at once, and an open three before it becomes an open four. You win by making two threats with one stone, often at the end of a run of fours.
help-page = Click or tap a point to play there. New game sets the level and the rule. Hint shows a good move, and Review game finds the mistakes. Your games are kept on this device.
keys = Keys
keys-step = Step through the game
keys-variation = Change the variation
keys-cursor = On the board, bring out a cursor and place a stone; put it away
keys-delete = Delete from here, and undo that
keys-undo = Undo, redo
keys-others = Hint, swap sides, new game

## Words that are used everywhere

black = Black
white = White
side =
    { $color ->
        [black] Black
       *[white] White
    }
side-lower =
    { $color ->
        [black] black
       *[white] white
    }
game = Game
close = Close
cancel = Cancel
done = Done
apply = Apply
change = Change
delete = Delete
stop = Stop
draw = Draw
depth = depth { $depth }
move-number = Move { $number }
move-count =
    { $count } { $count ->
        [one] move
       *[other] moves
    }
game-count =
    { $count } { $count ->
        [one] game
       *[other] games
    }

## Loading, stopping and settings

downloading = Loading the engine…
download-failed = The download failed
download-again = Trying again… { $percent }
old-browser = This browser cannot run the engine
old-browser-note = Update it, or open the page in another.
update-waiting = A new version is ready. Your game is kept.
update-now = Update
not-running = Shisan is not running
not-running-note = Your game is kept. It goes on when shisan play is back.
quit = Quit
quit-title = Stop Shisan?
quit-note = Every tab of the board stops until you run “shisan play” again. Your games are kept.
quit-confirm = Stop Shisan
farewell-title = Shisan has stopped
farewell-note = Your game is kept. Run “shisan play” again, and this page goes on with it.
settings = Settings
language = Language
language-browser = As the browser
translation-note = The translations are made by a model. To correct one, edit its file in src/toolbox/web/static/locales, in Shisan’s source.
move-numbers = Move numbers
next-moves = Next moves on the board
stone-sound = Stone sound
theme = Theme
theme-system = As the system
theme-light = Light
theme-dark = Dark
line-count = Number of best lines
move-time = Seconds per move at full strength

## A new game

new-game = New game
play-as = Play
as-black = As black
as-white = As white
two-players = Two players
engines = Engine vs itself
start = Start
human = Human
level = Level
level-number = Level { $level }
level-beginner = Beginner
level-casual = Casual
level-keen = Keen
level-strong = Strong
level-expert = Expert
level-full = Full strength
board-size = Board
rule = Rule
rule-freestyle = Freestyle
rule-freestyle-note = Five or more in a row wins.
rule-standard = Standard
rule-standard-note = Exactly five in a row wins. Six or more do not count.
rule-renju = Renju
rule-renju-note = Five wins, but black may not make a double three, a double four or an overline.
rule-caro = Caro
rule-caro-note = Five wins unless the opponent has closed both ends. Six or more always win.
rule-caro-exact = Caro, exact
rule-caro-exact-note = Exactly five wins, unless the opponent has closed both ends.

## Playing

board-label = Board. Arrow keys move the cursor, Enter places a stone, Escape puts the cursor away.
point-empty = { $point }, empty
point-stone = { $point }, { side-lower }
point-forbidden = { $point }, forbidden, { $foul }
tap-again = Tap { $point } again to play there.
forbidden = { $point } is forbidden to black ({ $foul }): { $why }.
foul-double-three = double three
foul-double-three-why = it makes two open threes at once
foul-double-four = double four
foul-double-four-why = it makes two fours at once
foul-overline = overline
foul-overline-why = it makes six or more in a row
black-player = Black is played by
white-player = White is played by
your-turn = Your turn
sides-turn = { side }'s turn
side-to-move = { side } to move
side-thinks = { side } is thinking…
side-plays = { side } plays { $point }.
side-passes = { side } passes.
side-passed = { side } passed
after-move = After move { $played } of { $length }
paused = Paused
pause = Pause
resume = Resume
play-from-here = Play from here
undo = Undo
redo = Redo
hint = Hint
hint-is = Hint: { $point }
hint-coming = Looking for a hint…
pass = Pass
swap-sides = Swap sides
swapped = The colours were swapped.
swapped-you = The colours were swapped. You now play { side-lower }.
you-win = You win
you-lose = You lose
side-wins = { side } wins
in-a-row = { $count } in a row, { $from } to { $to }.
played-foul = Black played a forbidden { $foul }.
both-passed = Both sides have passed.
board-full = The board is full.
play-again = Play again
next-level = Next level
review-ending = Find the mistakes

## Opening rules

opening-rule = Opening rule
none = None
opening-swap = Swap
opening-swap-note = Black places three stones, and white picks a colour.
opening-swap2 = Swap2
opening-swap2-note = Black places three stones. White picks a colour, or adds two and lets black pick.
opening-pro = Pro
opening-pro-note = Black starts on the centre, and its second stone lies outside the central 5×5.
opening-long-pro = Long Pro
opening-long-pro-note = As Pro, with the second black stone outside the central 7×7.
opening-rif = RIF
opening-rif-note = White may swap after three stones, and keeps one of two fifth moves.
opening-yamaguchi = Yamaguchi
opening-yamaguchi-note = Black opens and declares a number; later black offers fifth moves, and white keeps one.
opening-soosyrv-8 = Soosõrv-8
opening-soosyrv-8-note = White declares up to 8 with stone 4; then black offers fifth moves, and white keeps one.
opening-taraguchi-10 = Taraguchi-10
opening-taraguchi-10-note = A swap after each stone, or ten fifth moves on offer.
opening-progress = Step { $number } of the opening
you-hold = You hold { side-lower }
opener-holds = The opener holds { side-lower }
engines-step = The engine's step: { $demand }
demand-anywhere = Place stone { $number }, a { side-lower } one, anywhere.
demand-centre = Place stone { $number }, a { side-lower } one, on the centre.
demand-inside = Place stone { $number }, a { side-lower } one, inside the central { $side }×{ $side }.
demand-outside = Place stone { $number }, a { side-lower } one, outside the central { $side }×{ $side }.
demand-swap = Swap or stay.
demand-swap-or-add = Swap, stay or add two stones.
demand-swap-or-offer = Swap, stay or offer 10 fifth moves.
demand-declare = Declare 1 to { $most } fifth moves.
demand-offer = Offer fifth move { $offer } of { $count }.
demand-keep = Keep one of the fifth moves.
choice-take = Take { side-lower }
choice-keep = Keep { side-lower }
choice-add = Add two stones
choice-offer = Offer { $count } fifths
stayed = The colours stay.
added = Two stones are added.
fifths-due = Fifth moves to offer: { $count }.
step-SWAP = swap
step-STAY = stay
step-ADD = add two
step-fifths =
    { $count } { $count ->
        [one] fifth
       *[other] fifths
    }
step-offer = offer { $point }
step-pass = pass

## Renju's named openings

named-Kansei = Kansei
named-Keigetsu = Keigetsu
named-Sosei = Sosei
named-Kagetsu = Kagetsu
named-Zangetsu = Zangetsu
named-Ugetsu = Ugetsu
named-Kinsei = Kinsei
named-Shogetsu = Shogetsu
named-Kyugetsu = Kyugetsu
named-Shingetsu = Shingetsu
named-Zuisei = Zuisei
named-Sangetsu = Sangetsu
named-Yusei = Yusei
named-Chosei = Chosei
named-Kyogetsu = Kyogetsu
named-Kosei = Kosei
named-Suigetsu = Suigetsu
named-Ryusei = Ryusei
named-Ungetsu = Ungetsu
named-Hogetsu = Hogetsu
named-Rangetsu = Rangetsu
named-Gingetsu = Gingetsu
named-Myojo = Myojo
named-Shagetsu = Shagetsu
named-Meigetsu = Meigetsu
named-Suisei = Suisei

## Setting up, and a game's rule and size

set-up = Set up
set-up-title = Set up a position
set-up-note = { $black } black, { $white } white. Click a stone again to remove it.
place = Place
erase = Erase
to-move = To move
clear-board = Clear board
this-game = This game
rule-and-size = Rule and size
variant-change = Change the rule, the size or the names
variant-note = Another rule or size keeps every move and note, but not the review.
no-room = A board of { $width }×{ $height } has no room for { $point }.
guessed-rule = The game gave no rule to go by. It is shown as { $variant }.
guessed-size = The game gave no size to go by. It is shown as { $variant }.
guessed-both = The game gave no rule or size to go by. It is shown as { $variant }.
guess-keep = Keep them

## Analysis and review

analysis = Analysis
win-rate = Win rate
blacks-win-rate = Black's win rate
graph-label = Move shown, on the graph of black's win rate
best-lines = Best lines
heat-map = Heat map
heat-title = { side }'s win rate by point
heat-worse = worse
heat-best = best
can-win = { side } can win in { $count }
win-in = win in { $count }
loss-in = loss in { $count }
point-win = win
point-loss = loss
point-draw = draw
add-variation = Add as a variation
review-game = Review game
review-stop = Stop ({ $done } of { $count })
review-clean = The review found no mistake.
review-mistakes = Mistakes: { $black } by black, { $white } by white.
review-choose = Choose a mark to see the better move.
review-missing =
    { $missing ->
        [one] { $missing } move of { $count } in this line has not been reviewed.
       *[other] { $missing } moves of { $count } in this line have not been reviewed.
    }
fault-missed-win = missed a forced win
fault-allowed-win = allowed a forced win
fault-drop = lost much of the win rate
mistake-missed-win = { side }'s { $point } missed a forced win ({ $percent }).
mistake-allowed-win = { side }'s { $point } allowed a forced win ({ $percent }).
mistake-drop = { side }'s { $point } lost much of the win rate ({ $percent }).
better = Better: { $point } ({ $percent })
show-better = Show better
add-better = Add the better line as a variation

## The list of moves

moves = Moves
moves-label = Moves. The arrow keys step through them.
no-moves = No moves yet
note = note
go-to-the-start = Go to the start
previous-move = Previous move
next-move = Next move
go-to-the-end = Go to the end
promote = Make this the main line
now-main-line = This is now the main line
delete-from-here = Delete from here
deleted-from = Deleted from { $start } on
deleted-note = Deleted a note
undo-delete = Undo delete
line-stops = The line stops here.
line-sets-up = The line goes on with stones that are set up. They are saved, but cannot be shown.
line-breaks-opening = This line does not follow its opening rule.
line-in-opening = A line cannot be added until the opening rule's steps are over.
labels-and-marks = Labels and marks
marker-label = What a click on the board writes
label = Label
label-text = The label's text
symbol-circle = Circle
symbol-square = Square
symbol-triangle = Triangle
symbol-cross = Cross
cleared = cleared
comment = Comment
comment-prompt = Comment on this position
commenting-on =
    You are commenting on { $number ->
        [0] the start
       *[other] move { $number }
    }

## Files, links and kept games

open-and-save = Open & save
open-file = Open file…
save-sgf = Save SGF
save-psq = Save psq
save-lib = Save lib
library-encoding = Encoding of the .lib
position-or-link = Position or link
load = Load
copy = Copy
copy-link = Copy link
copied = Copied.
not-copied = Nothing was copied.
copy-refused = The browser refuses, so copy the text that is selected.
file-not-opened = { $name } was not opened.
too-large = It is larger than { $limit } MiB.
not-loaded = The position was not loaded.
game-not-opened = The game was not opened.
game-not-saved = The game was not saved.
games-not-saved = The games were not saved.
saved-variation = This is a variation, so it was saved without the players' names.
saving = Saving game { $number } of { $count }…
games-saved = Saved { game-count }.
games-unsaved = { game-count } could not be saved.
link-bad = The address holds no position.
link-bad-size = A size is a number, or two as in 15x20.
link-bad-first = Black or white moves first.
link-bad-seats = The seats are two players, as in human-2.
your-games = Your games
search-your-games = Search your games
search-prompt = Search names, dates and notes
some-of = { $count } of { $total }
latest-shown = { $count }; the latest { $shown } are shown
save-all = Save all as SGF
save-these = Save these { $count } as SGF
delete-all = Delete all…
delete-these = Delete these { $count }…
delete-game = Delete this game
delete-title = Delete { game-count }?
delete-warning = This cannot be undone. Files that you have saved stay as they are.
games-deleted = Deleted { game-count }.
not-deleted = Nothing was deleted.
game-gone = That game is no longer kept.
no-storage = The browser cannot keep this game, so save it to a file.
no-archive = Your games are kept in this browser alone.
collection = Collection
pasted-games = Pasted games
previous-game = Previous game
next-game = Next game
collection-close = Close the collection
collection-game = Game { $number } of { $name }
collection-games = { $total } games of { $name }
collection-count = { $listed } of { $total } games
collection-first = { $listed } of the first { $read } of { $total } games
collection-more = { $count }; search for the others
search-the-games = Search the games
collection-search-prompt = Search by number, name, event or result
encoding = Encoding
file-encoding = The file's encoding
encoding-keep = Keep this encoding
read-as = { $name } is read as { $encoding }.
not-read-again = The file was not read again.
script-unicode = Unicode
script-simplified-chinese = Simplified Chinese
script-traditional-chinese = Traditional Chinese
script-japanese = Japanese
script-korean = Korean
script-cyrillic = Cyrillic
script-western-european = Western European
script-central-european = Central European
script-baltic = Baltic
script-greek = Greek
script-turkish = Turkish
script-hebrew = Hebrew
script-arabic = Arabic
script-vietnamese = Vietnamese
script-thai = Thai

## Errors and warnings, by their codes in src/study/problem.rs
## The English page shows the library's own wording in place of these, since it says more.

problem-at = { $place }: { $cause }
at-game = game { $game }
at-line = line { $line }
at-move = move { $number } ({ $point })
problem-bad-size = each side of the board must be 5 to 32.
problem-unknown-rule = there is no such rule.
problem-bad-label = a point is a letter and a number, such as h8.
problem-off-board = the point is off the board.
problem-occupied = the point is occupied.
problem-game-over = the game is over.
problem-already-won = { side } has already won, with the line through { $point }.
problem-small-board = this opening rule needs a board of 9×9 or more.
problem-refused-step = the opening rule does not allow { $action } at this step.
problem-repeated-offer = { $point } is offered already, or is symmetric to an offer.
problem-unknown-format = it is not a game record in a known format.
problem-no-game = there is no game in it.
problem-other-game = it is a record of another game than gomoku.
problem-cut-off = the file is cut off.
problem-over-limit = it is larger than the board can hold.
problem-damaged = the record is damaged, and cannot be read.
problem-more-bad-games = other games that cannot be read: { $count }.
problem-not-by-turns = this format cannot hold such a set-up position, but SGF can.
problem-library-size = a .lib file holds only a board of 15×15.
problem-unencodable = { $encoding } has no “{ $letter }”, so choose another encoding.
problem-may-be-cut-off = the record may be cut off.
problem-may-be-go = it may be a game of go.
problem-unknown-rule-name = its rule is not known, so check the one that is shown.
problem-illegal-line = a move is illegal, and its line ends before it.
problem-repaired = a part was unclear, and was guessed at or left out.
problem-garbled = its text may be misread; if it looks wrong, choose another encoding.
problem-guessed-encoding = its encoding was guessed to be { $encoding }; if its text looks wrong, choose another.
problem-left-out = left out, since { $format } has no place for them: { $parts }.
problem-library-in-utf8 = its text is in UTF-8, which RenLib does not show; for RenLib, choose the encoding of your system.
problem-busy = the engine is busy with other searches.
problem-failed = something went wrong ({ $text }).
part-comments = comments
part-events = dates and events
part-labels = labels
part-marks = marks
part-names = names
part-properties = other properties
part-passes = passes
part-results = results
part-rule-names = rule names
part-rules = rules
part-scores = scores
part-size = the board's size
part-moves-after-pass = the moves after a pass
part-times = times
part-variations = variations
part-set-ups = variations that set up stones

## Puzzles and pictures

puzzles = Puzzles
aim-vcf = { side } wins by fours
aim-vct = { side } wins by threats
aim-foul = White wins by forcing a foul
aim-defence = { side } has one defence
aim-win = { side } to play and win
aim-defend = { side } to defend
aim-best = Find { side-lower }'s best move
puzzle-grade = Grade { $grade } of 5
puzzle-your-move = Your move.
puzzle-you-played = You played { $point } here. Find a better move.
puzzle-thinking = Thinking…
puzzle-shown = This is the solution.
verdict-right = Right. Keep going.
verdict-solved = Solved!
verdict-unproven = That is strong, but no forced win follows it. Try another move.
verdict-wrong = { $point } is not it: { side-lower } has this answer.
verdict-loses = { $point } loses: { side-lower } wins like this.
puzzle-retry = Try again
puzzle-solution = Show the solution
puzzle-study = Study
puzzle-next = Next puzzle
puzzle-rating = Your rating: { $rating }
puzzles-solved = Solved: { $solved } of { $count }
puzzles-all-solved = You have solved them all.
puzzles-open = Open problems…
puzzles-not-opened = The problems were not opened.
puzzles-left-out = Records that were left out: { $count }.
puzzles-not-loaded = The puzzles could not be loaded. Please try again.
puzzles-not-kept = The browser cannot keep your progress, so it ends with this tab.
learn-from-mistakes = Learn from your mistakes
picture-numbers = Number the moves in a picture
save-png = Save PNG
save-svg = Save SVG
picture-not-saved = The picture was not saved.
picture-refused = The browser cannot make a PNG. Try SVG.

## The book

book = Book
book-read-only = Book (read-only)
book-for = This book is for { $variant }.
book-switch = Switch to it
book-player = Count only this player's games
all-players = All players
book-side = The player's colour
either-colour = Either colour
book-moves = The book's moves
book-score = { $score } for { side-lower }
book-results = { $wins } won, { $draws } drawn, { $losses } lost
book-empty = Nothing here yet.
book-no-player = None of this player's games reaches this position.
book-rest = A move with no score may be worth up to { $percent }.
proven-win = proven win
proven-loss = proven loss
proven-draw = proven draw
claimed-win = claimed win
claimed-loss = claimed loss
claimed-draw = claimed draw
source-solver = solver
source-search = search
source-import = import
source-person = person
source-solver-long = Proved by the solver
source-search-long = From Shisan's search
source-import-long = From another program's file
source-person-long = Entered by a person
not-checked = not checked
nodes = { $nodes } nodes
network = network { $network }
book-mark-always = always play
book-mark-never = never play
book-mark-won = marked won
book-mark-lost = marked lost
book-mark-drawn = marked drawn
on-the-board = On the board
games = Games
book-games = The games that reach this position
book-no-game = No game reaches this position
book-latest = The latest { $shown } of { game-count }
list-more = List more
round = round { $round }
back-to-your-game = Back to your game
grow-from-here = Grow from here
grow-stop = Stop growing
growing = Growing the book
grown = { $count } stored
grow-decided = The position is decided, so the book has nothing to add there.
grow-stopped = The book has stopped growing.
grow-refused = The book cannot grow.

## Proofs

is-this-won = Is this won?
solve-stop = Stop solving
solve-resume = Go on solving
finding-threats = Looking for a win by threats…
finding-running = Trying to prove that { side-lower } wins, with quiet moves too…
finding-stopped = Stopped. Whether { side-lower } wins is not known yet.
finding-ended = The prover has no promising move left to try. Whether { side-lower } wins is not known.
finding-refuted = { side } cannot force a win.
defences = Defences:
defences-lost = { $count } lost
defences-open = { $count } open
defences-holding = { $count } holding
problem-no-answer = no win against this defence was found.
claim-title = The file claims a win for { side-lower }
claim-note = The page has not checked it, as “shisan verify” does.
claim-exceptions = It says nothing of these defences: { $points }.
proof-title = { side } wins by force
proof-won = { side } has won. Take back, and try another defence.
proof-defend = Play any defence for { side-lower }, and the proof answers it.
take-back = Take back
start-over = Start over
add-line = Add line
back-to-the-game = Back to the game
