### The page in Russian, translated from en.ftl by a model. Corrections are welcome.

## The title and the help

page-title = Shisan · Гомоку и рэндзю
tagline = Гомоку: побеждает тот, кто первым построит пять в ряд.
help = Помощь
help-title = Как играть
help-game = Чёрные и белые по очереди ставят камни на пересечения линий. Начинают чёрные. Побеждает тот, кто первым построит пять в ряд по горизонтали, вертикали или диагонали.
help-rule = Правила этой партии: { $rule }. { $note }
help-threats = Четвёрку нужно закрывать сразу, а открытую тройку — пока она не стала открытой четвёркой. Выигрывает вилка: две угрозы одним ходом, часто в конце серии шахов.
help-page = Нажмите на пункт, чтобы сделать ход. Уровень и правила выбираются в «Новой партии». «Подсказка» покажет хороший ход, а «Разбор партии» найдёт ошибки. Партии хранятся на этом устройстве.
keys = Клавиши
keys-step = Листать ходы
keys-variation = Сменить вариант
keys-cursor = Вызвать курсор на доске и поставить камень; убрать курсор
keys-delete = Удалить с этого хода; отменить удаление
keys-undo = Отменить ход, вернуть его
keys-others = Подсказка, смена цвета, новая партия

## Words that are used everywhere

black = Чёрные
white = Белые
side =
    { $color ->
        [black] Чёрные
       *[white] Белые
    }
side-lower =
    { $color ->
        [black] чёрные
       *[white] белые
    }
side-genitive =
    { $color ->
        [black] чёрных
       *[white] белых
    }
side-instrumental =
    { $color ->
        [black] чёрными
       *[white] белыми
    }
game = Партия
close = Закрыть
cancel = Отмена
done = Готово
apply = Применить
change = Изменить
delete = Удалить
stop = Стоп
draw = Ничья
depth = глубина { $depth }
move-number = Ход { $number }
move-count =
    { $count } { $count ->
        [one] ход
        [few] хода
       *[many] ходов
    }
game-count =
    { $count } { $count ->
        [one] партия
        [few] партии
       *[many] партий
    }

## Loading, stopping and settings

downloading = Загрузка движка…
download-failed = Загрузка не удалась
download-again = Пробуем снова… { $percent }
old-browser = В этом браузере движок не работает
old-browser-note = Обновите его или откройте страницу в другом.
update-waiting = Готова новая версия. Партия сохранится.
update-now = Обновить
not-running = Shisan не запущен
not-running-note = Партия сохранена и продолжится, когда shisan play снова запустится.
quit = Выход
quit-title = Остановить Shisan?
quit-note = Все вкладки с доской остановятся, пока вы снова не запустите «shisan play». Партии сохранятся.
quit-confirm = Остановить
farewell-title = Shisan остановлен
farewell-note = Партия сохранена. Запустите «shisan play» снова, и она продолжится на этой странице.
settings = Опции
language = Язык
language-browser = Как в браузере
translation-note = Переводы сделаны моделью. Чтобы исправить перевод, измените его файл в src/toolbox/web/static/locales в исходном коде Shisan.
move-numbers = Номера ходов
next-moves = Следующие ходы на доске
stone-sound = Звук камней
theme = Тема
theme-system = Как в системе
theme-light = Светлая
theme-dark = Тёмная
line-count = Число лучших вариантов
move-time = Секунд на ход в полную силу

## A new game

new-game = Новая партия
play-as = Играть
as-black = Чёрными
as-white = Белыми
two-players = Вдвоём
engines = Движок сам с собой
start = Начать
human = Человек
level = Уровень
level-number = Ур. { $level }
level-beginner = Новичок
level-casual = Любитель
level-keen = Опытный
level-strong = Сильный
level-expert = Мастер
level-full = Полная сила
board-size = Доска
rule = Правила
rule-freestyle = Свободные
rule-freestyle-note = Побеждает ряд из пяти и более камней.
rule-standard = Стандартные
rule-standard-note = Побеждает ровно пять в ряд. Шесть и более не считаются.
rule-renju = Рэндзю
rule-renju-note = Побеждает пятёрка, но чёрным запрещены вилки 3×3, 4×4 и длинный ряд.
rule-caro = Каро
rule-caro-note = Пятёрка побеждает, если соперник не закрыл оба её конца. Шесть и более побеждают всегда.
rule-caro-exact = Каро, ровно пять
rule-caro-exact-note = Побеждает ровно пять, если соперник не закрыл оба конца.

## Playing

board-label = Доска. Стрелки двигают курсор, Enter ставит камень, Esc убирает курсор.
point-empty = { $point }, пусто
point-stone = { $point }, { side-lower }
point-forbidden = { $point }, фол, { $foul }
tap-again = Нажмите на { $point } ещё раз, чтобы сделать ход.
forbidden = Ход { $point } чёрным запрещён ({ $foul }): { $why }.
foul-double-three = вилка 3×3
foul-double-three-why = он строит сразу две открытые тройки
foul-double-four = вилка 4×4
foul-double-four-why = он строит сразу две четвёрки
foul-overline = длинный ряд
foul-overline-why = он строит ряд из шести и более камней
black-player = Кто играет чёрными
white-player = Кто играет белыми
your-turn = Ваш ход
sides-turn = Очередь { side-genitive }
side-to-move = Ход { side-genitive }
side-thinks = { side } думают…
side-plays = { side } ходят { $point }.
side-passes = { side } пасуют.
side-passed = { side } спасовали
after-move = После хода { $played } из { $length }
paused = Пауза
pause = Пауза
resume = Продолжить
play-from-here = Играть отсюда
undo = Отмена
redo = Вернуть
hint = Подсказка
hint-is = Подсказка: { $point }
hint-coming = Ищем подсказку…
pass = Пас
swap-sides = Сменить цвет
swapped = Игроки поменялись цветом.
swapped-you = Цвет сменился. Теперь вы играете { side-instrumental }.
you-win = Вы победили
you-lose = Вы проиграли
side-wins = Победа { side-genitive }
in-a-row = { $count } в ряд, от { $from } до { $to }.
played-foul = Фол чёрных: { $foul }.
both-passed = Обе стороны спасовали.
board-full = Доска заполнена.
play-again = Ещё раз
next-level = Следующий уровень
review-ending = Найти ошибки

## Opening rules

opening-rule = Дебютный регламент
none = Нет
opening-swap = Своп
opening-swap-note = Чёрные ставят три камня, белые выбирают цвет.
opening-swap2 = Своп-2
opening-swap2-note = Чёрные ставят три камня. Белые выбирают цвет или добавляют два и отдают выбор чёрным.
opening-pro = Про
opening-pro-note = Чёрные начинают с центра, а второй камень ставят вне центрального квадрата 5×5.
opening-long-pro = Лонг-про
opening-long-pro-note = Как «Про», но второй чёрный камень — вне квадрата 7×7.
opening-rif = RIF
opening-rif-note = После трёх камней белые могут сменить цвет, а затем оставляют один из двух пятых ходов.
opening-yamaguchi = Ямагути
opening-yamaguchi-note = Чёрные ставят дебют и называют число; позже они предлагают пятые ходы, и белые оставляют один.
opening-soosyrv-8 = Соосырв-8
opening-soosyrv-8-note = С четвёртым ходом белые называют число до 8; чёрные предлагают пятые ходы, и белые оставляют один.
opening-taraguchi-10 = Тарагути-10
opening-taraguchi-10-note = Смена цвета после каждого камня или десять пятых ходов на выбор.
opening-progress = Шаг { $number } дебюта
you-hold = Вы — { side-lower }
opener-holds = Начавший — { side-lower }
engines-step = Шаг движка: { $demand }
demand-anywhere = Поставить камень { $number } ({ side-lower }) в любой пункт.
demand-centre = Поставить камень { $number } ({ side-lower }) в центр.
demand-inside = Поставить камень { $number } ({ side-lower }) в центральный квадрат { $side }×{ $side }.
demand-outside = Поставить камень { $number } ({ side-lower }) вне центрального квадрата { $side }×{ $side }.
demand-swap = Сменить цвет или оставить.
demand-swap-or-add = Сменить цвет, оставить или добавить два камня.
demand-swap-or-offer = Сменить цвет, оставить или предложить 10 пятых ходов.
demand-declare = Назвать число пятых ходов, от 1 до { $most }.
demand-offer = Предложить пятый ход: { $offer } из { $count }.
demand-keep = Оставить один из пятых ходов.
choice-take = Играть { side-instrumental }
choice-keep = Остаться { side-instrumental }
choice-add = Добавить два камня
choice-offer = Предложить { $count } пятых
stayed = Цвет не меняется.
added = Добавляются два камня.
fifths-due = Пятых ходов на выбор: { $count }.
step-SWAP = смена
step-STAY = без смены
step-ADD = ещё два
step-fifths = пятых: { $count }
step-offer = выбор { $point }
step-pass = пас

## Renju's named openings

named-Kansei = 1-й вертикальный
named-Keigetsu = 2-й вертикальный
named-Sosei = 3-й вертикальный
named-Kagetsu = 4-й вертикальный
named-Zangetsu = 5-й вертикальный
named-Ugetsu = 6-й вертикальный
named-Kinsei = 7-й вертикальный
named-Shogetsu = 8-й вертикальный
named-Kyugetsu = 9-й вертикальный
named-Shingetsu = 10-й вертикальный
named-Zuisei = 11-й вертикальный
named-Sangetsu = 12-й вертикальный
named-Yusei = 13-й вертикальный
named-Chosei = 1-й диагональный
named-Kyogetsu = 2-й диагональный
named-Kosei = 3-й диагональный
named-Suigetsu = 4-й диагональный
named-Ryusei = 5-й диагональный
named-Ungetsu = 6-й диагональный
named-Hogetsu = 7-й диагональный
named-Rangetsu = 8-й диагональный
named-Gingetsu = 9-й диагональный
named-Myojo = 10-й диагональный
named-Shagetsu = 11-й диагональный
named-Meigetsu = 12-й диагональный
named-Suisei = 13-й диагональный

## Setting up, and a game's rule and size

set-up = Позиция
set-up-title = Расстановка позиции
set-up-note = Чёрных: { $black }, белых: { $white }. Нажмите на камень ещё раз, чтобы убрать его.
place = Ставить
erase = Стереть
to-move = Чей ход
clear-board = Очистить
this-game = Эта партия
rule-and-size = Правила и размер
variant-change = Изменить правила, размер или имена
variant-note = При смене правил или размера ходы и заметки сохраняются, а разбор — нет.
no-room = На доске { $width }×{ $height } нет места для { $point }.
guessed-rule = В партии не указаны правила. Она показана так: { $variant }.
guessed-size = В партии не указан размер. Она показана так: { $variant }.
guessed-both = В партии не указаны правила и размер. Она показана так: { $variant }.
guess-keep = Оставить так

## Analysis and review

analysis = Анализ
win-rate = Шансы
blacks-win-rate = Шансы чёрных
graph-label = Текущий ход на графике шансов чёрных
best-lines = Варианты
heat-map = Карта ходов
heat-title = Шансы { side-genitive } по пунктам
heat-worse = хуже
heat-best = лучше
can-win = { side } выигрывают за { $count }
win-in = выигрыш { $count }
loss-in = проигрыш { $count }
point-win = поб
point-loss = пор
point-draw = нич
add-variation = Добавить как вариант
review-game = Разбор партии
review-stop = Стоп ({ $done } из { $count })
review-clean = Разбор не нашёл ошибок.
review-mistakes = Ошибок у чёрных: { $black }, у белых: { $white }.
review-choose = Выберите отметку, чтобы увидеть ход сильнее.
review-missing = В этом варианте не разобрано ходов: { $missing } из { $count }.
fault-missed-win = упущен форсированный выигрыш
fault-allowed-win = допущен форсированный выигрыш
fault-drop = шансы сильно упали
mistake-missed-win = Ход { side-genitive } { $point } упустил форсированный выигрыш ({ $percent }).
mistake-allowed-win = Ход { side-genitive } { $point } допустил форсированный выигрыш ({ $percent }).
mistake-drop = Ход { side-genitive } { $point } сильно снизил шансы ({ $percent }).
better = Сильнее: { $point } ({ $percent })
show-better = Как сильнее
add-better = Добавить сильное продолжение как вариант

## The list of moves

moves = Ходы
moves-label = Ходы. Их можно листать стрелками.
no-moves = Ходов пока нет
note = заметка
go-to-the-start = В начало
previous-move = Предыдущий ход
next-move = Следующий ход
go-to-the-end = В конец
promote = Сделать главным вариантом
now-main-line = Теперь это главный вариант
delete-from-here = Удалить с этого хода
deleted-from = Удалено начиная с { $start }
deleted-note = Заметка удалена
undo-delete = Восстановить
line-stops = Здесь вариант обрывается.
line-sets-up = Дальше в варианте идут расставленные камни. Они сохраняются, но показать их нельзя.
line-breaks-opening = Этот вариант нарушает дебютный регламент.
line-in-opening = Вариант можно добавить только после дебютных шагов.
labels-and-marks = Надписи и метки
marker-label = Что ставит нажатие на доску
label = Текст
label-text = Текст надписи
symbol-circle = Круг
symbol-square = Квадрат
symbol-triangle = Треугольник
symbol-cross = Крестик
cleared = стёрто
comment = Комментарий
comment-prompt = Комментарий к позиции
commenting-on =
    Вы комментируете { $number ->
        [0] начальную позицию
       *[other] ход { $number }
    }

## Files, links and kept games

open-and-save = Партии
open-file = Открыть файл…
save-sgf = Сохранить SGF
save-psq = Сохранить psq
save-lib = Сохранить lib
library-encoding = Кодировка .lib
position-or-link = Позиция или ссылка
load = Загрузить
copy = Копировать
copy-link = Копировать ссылку
copied = Скопировано.
not-copied = Ничего не скопировано.
copy-refused = Браузер не разрешает, поэтому скопируйте выделенный текст.
file-not-opened = Файл { $name } не открыт.
too-large = Он больше { $limit } МиБ.
not-loaded = Позиция не загружена.
game-not-opened = Партия не открыта.
game-not-saved = Партия не сохранена.
games-not-saved = Партии не сохранены.
saved-variation = Это вариант, поэтому он сохранён без имён игроков.
saving = Сохраняется партия { $number } из { $count }…
games-saved = Сохранено партий: { $count }.
games-unsaved = Не удалось сохранить партий: { $count }.
link-bad = В адресе нет позиции.
link-bad-size = Размер — это число или два числа, как в 15x20.
link-bad-first = Первыми ходят чёрные или белые.
link-bad-seats = Игроки записываются парой, как в human-2.
your-games = Ваши партии
search-your-games = Поиск по вашим партиям
search-prompt = Имена, даты и заметки
some-of = { $count } из { $total }
latest-shown = { $count }; показаны последние { $shown }
save-all = Сохранить все в SGF
save-these = Сохранить эти ({ $count }) в SGF
delete-all = Удалить все…
delete-these = Удалить эти ({ $count })…
delete-game = Удалить эту партию
delete-title =
    Удалить { $count } { $count ->
        [one] партию
        [few] партии
       *[many] партий
    }?
delete-warning = Это нельзя отменить. Сохранённые файлы останутся как есть.
games-deleted = Удалено партий: { $count }.
not-deleted = Ничего не удалено.
game-gone = Этой партии больше нет.
no-storage = Браузер не может хранить эту партию, поэтому сохраните её в файл.
no-archive = Ваши партии хранятся только в этом браузере.
collection = Сборник
pasted-games = Вставленные партии
previous-game = Предыдущая партия
next-game = Следующая партия
collection-close = Закрыть сборник
collection-game = Партия { $number } из { $name }
collection-games = { $name }, партий: { $total }
collection-count = Партий: { $listed } из { $total }
collection-first = Партий: { $listed } из первых { $read }, всего { $total }
collection-more = { $count }; остальные ищите поиском
search-the-games = Поиск партий
collection-search-prompt = Номер, имя, турнир или результат
encoding = Кодировка
file-encoding = Кодировка файла
encoding-keep = Оставить эту кодировку
read-as = { $name } прочитан как { $encoding }.
not-read-again = Не удалось перечитать файл.
script-unicode = Юникод
script-simplified-chinese = Китайская упрощённая
script-traditional-chinese = Китайская традиционная
script-japanese = Японская
script-korean = Корейская
script-cyrillic = Кириллица
script-western-european = Западноевропейская
script-central-european = Центральноевропейская
script-baltic = Балтийская
script-greek = Греческая
script-turkish = Турецкая
script-hebrew = Иврит
script-arabic = Арабская
script-vietnamese = Вьетнамская
script-thai = Тайская

## Errors and warnings, by their codes in src/study/problem.rs

problem-at = { $place }: { $cause }
at-game = партия { $game }
at-line = строка { $line }
at-move = ход { $number } ({ $point })
problem-bad-size = сторона доски должна быть от 5 до 32.
problem-unknown-rule = таких правил нет.
problem-bad-label = пункт записывается буквой и числом, например h8.
problem-off-board = пункт вне доски.
problem-occupied = пункт занят.
problem-game-over = партия окончена.
problem-already-won = { side } уже победили: ряд проходит через { $point }.
problem-small-board = для этого регламента нужна доска не меньше 9×9.
problem-refused-step = регламент не допускает { $action } на этом шаге.
problem-repeated-offer = ход { $point } уже предложен или симметричен предложенному.
problem-unknown-format = это не запись партии в известном формате.
problem-no-game = в нём нет партий.
problem-other-game = это запись другой игры, а не гомоку.
problem-cut-off = файл оборван.
problem-over-limit = запись больше допустимого.
problem-damaged = запись повреждена и не читается.
problem-more-bad-games = не читается ещё партий: { $count }.
problem-not-by-turns = этот формат не хранит такую расстановку, а SGF хранит.
problem-library-size = файл .lib хранит только доску 15×15.
problem-unencodable = в { $encoding } нет знака «{ $letter }»; выберите другую кодировку.
problem-may-be-cut-off = запись, возможно, оборвана.
problem-may-be-go = возможно, это партия го.
problem-unknown-rule-name = правила не распознаны; проверьте показанные.
problem-illegal-line = один ход невозможен, и вариант кончается перед ним.
problem-repaired = часть записи неясна; она угадана или пропущена.
problem-garbled = текст мог быть прочитан неверно; если он искажён, выберите другую кодировку.
problem-guessed-encoding = кодировка угадана как { $encoding }; если текст искажён, выберите другую.
problem-left-out = в формате { $format } нет места, поэтому пропущены: { $parts }.
problem-library-in-utf8 = текст в UTF-8, а RenLib его не покажет; для RenLib выберите кодировку системы, например windows-1251.
problem-busy = движок занят другими расчётами.
problem-failed = произошла ошибка ({ $text }).
part-comments = комментарии
part-events = даты и турниры
part-labels = надписи
part-marks = метки
part-names = имена
part-properties = прочие свойства
part-passes = пасы
part-results = результаты
part-rule-names = названия правил
part-rules = правила
part-scores = оценки
part-size = размер доски
part-moves-after-pass = ходы после паса
part-times = время
part-variations = варианты
part-set-ups = варианты с расстановкой

## Puzzles and pictures

puzzles = Задачи
aim-vcf = { side } выигрывают на четвёрках
aim-vct = { side } выигрывают серией угроз
aim-foul = Белые выигрывают, ловя на фол
aim-defence = У { side-genitive } единственная защита
aim-win = { side } начинают и выигрывают
aim-defend = { side } защищаются
aim-best = Найдите лучший ход { side-genitive }
puzzle-grade = Сложность { $grade } из 5
puzzle-your-move = Ваш ход.
puzzle-you-played = В партии было сыграно { $point }. Найдите ход лучше.
puzzle-thinking = Идёт расчёт…
puzzle-shown = Вот решение.
verdict-right = Верно. Продолжайте.
verdict-solved = Решено!
verdict-unproven = Ход сильный, но форсированный выигрыш не найден. Попробуйте другой.
verdict-wrong = { $point } не проходит: у { side-genitive } есть такой ответ.
verdict-loses = { $point } проигрывает: { side-lower } выигрывают так.
puzzle-retry = Ещё раз
puzzle-solution = Показать решение
puzzle-study = Разобрать
puzzle-next = Следующая
puzzle-rating = Ваш рейтинг: { $rating }
puzzles-solved = Решено: { $solved } из { $count }
puzzles-all-solved = Все задачи решены.
puzzles-open = Открыть задачи…
puzzles-not-opened = Задачи не открыты.
puzzles-left-out = Пропущено записей: { $count }.
puzzles-not-loaded = Не удалось загрузить задачи. Попробуйте ещё раз.
puzzles-not-kept = Браузер не может сохранить ваши результаты, и они пропадут вместе с вкладкой.
learn-from-mistakes = Работа над ошибками
picture-numbers = Номера ходов на картинке
save-png = Сохранить PNG
save-svg = Сохранить SVG
picture-not-saved = Картинка не сохранена.
picture-refused = Браузер не может создать PNG. Попробуйте SVG.

## The book

book = Дебютная книга
book-read-only = Книга (только чтение)
book-for = Эта книга для игры: { $variant }.
book-switch = Перейти
book-player = Считать только партии этого игрока
all-players = Все игроки
book-side = Цвет игрока
either-colour = Любым цветом
book-moves = Ходы из книги
book-score = { $score } за { side-genitive }
book-results = побед: { $wins }, ничьих: { $draws }, поражений: { $losses }
book-empty = Здесь пока пусто.
book-no-player = В партиях этого игрока такой позиции нет.
book-rest = Ход без оценки может давать до { $percent }.
proven-win = выигрыш
proven-loss = проигрыш
proven-draw = ничья
claimed-win = выигрыш?
claimed-loss = проигрыш?
claimed-draw = ничья?
source-solver = решатель
source-search = перебор
source-import = импорт
source-person = вручную
source-solver-long = Доказано решателем
source-search-long = Из перебора Shisan
source-import-long = Из файла другой программы
source-person-long = Введено человеком
not-checked = не проверено
nodes = узлов: { $nodes }
network = сеть { $network }
book-mark-always = играть всегда
book-mark-never = не играть
book-mark-won = метка выигрыша
book-mark-lost = метка проигрыша
book-mark-drawn = метка ничьей
on-the-board = На доске
games = Партии
book-games = Партии с этой позицией
book-no-game = Партий с этой позицией нет
book-latest = Последние { $shown } из { $count }
list-more = Ещё
round = тур { $round }
back-to-your-game = К вашей партии
grow-from-here = Растить отсюда
grow-stop = Остановить
growing = Книга растёт
grown = записано: { $count }
grow-decided = Позиция решена, и книге нечего добавить.
grow-stopped = Книга перестала расти.
grow-refused = Книга не может расти.

## Proofs

is-this-won = Есть выигрыш?
solve-stop = Остановить
solve-resume = Продолжить
finding-threats = Ищем выигрыш на угрозах…
finding-running = Доказываем выигрыш { side-genitive }, в том числе тихими ходами…
finding-stopped = Остановлено. Выигрывают ли { side-lower }, пока неизвестно.
finding-ended = Перспективных ходов для проверки не осталось. Выигрывают ли { side-lower }, неизвестно.
finding-refuted = У { side-genitive } нет форсированного выигрыша.
defences = Защиты:
defences-lost = проигрывают: { $count }
defences-open = неясны: { $count }
defences-holding = держатся: { $count }
problem-no-answer = выигрыш против этой защиты не найден.
claim-title = Файл заявляет выигрыш { side-genitive }
claim-note = Страница его не проверяла; это делает «shisan verify».
claim-exceptions = Об этих защитах он ничего не говорит: { $points }.
proof-title = { side } форсированно выигрывают
proof-won = { side } победили. Верните ход и попробуйте другую защиту.
proof-defend = Сыграйте любую защиту за { side-genitive }, и доказательство ответит.
take-back = Ход назад
start-over = Сначала
add-line = В партию
back-to-the-game = Назад к партии
