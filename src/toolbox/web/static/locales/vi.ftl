### The page in Vietnamese, translated from en.ftl by a model. Corrections are welcome.

## The title and the help

page-title = Shisan · Chơi cờ caro và renju
tagline = Cờ caro: ai xếp được năm quân liền hàng trước sẽ thắng.
help = Trợ giúp
help-title = Cách chơi
help-game = Đen và trắng lần lượt đặt quân lên giao điểm của các đường. Đen đi trước. Ai xếp được năm quân liền nhau theo hàng ngang, dọc hoặc chéo trước sẽ thắng.
help-rule = Luật của ván này: { $rule }. { $note }
help-threats = Nước bốn phải chặn ngay, còn nước ba mở phải chặn trước khi thành bốn mở. Bạn thắng khi tạo nước đôi, thường là sau một chuỗi nước bốn liên tiếp.
help-page = Bấm hoặc chạm vào một điểm để đi. Chọn cấp độ và luật trong “Ván mới”. “Gợi ý” chỉ nước hay, còn “Xem lại ván” tìm các sai lầm. Các ván được lưu trên thiết bị này.
keys = Phím tắt
keys-step = Xem từng nước
keys-variation = Đổi biến
keys-cursor = Hiện con trỏ trên bàn và đặt quân; ẩn con trỏ
keys-delete = Xóa từ đây; hoàn tác việc xóa
keys-undo = Đi lại, làm lại
keys-others = Gợi ý, đổi bên, ván mới

## Words that are used everywhere

black = Đen
white = Trắng
side =
    { $color ->
        [black] Đen
       *[white] Trắng
    }
side-lower =
    { $color ->
        [black] đen
       *[white] trắng
    }
game = Ván cờ
close = Đóng
cancel = Hủy
done = Xong
apply = Áp dụng
change = Đổi
delete = Xóa
stop = Dừng
draw = Hòa
depth = độ sâu { $depth }
move-number = Nước { $number }
move-count = { $count } nước
game-count = { $count } ván

## Loading, stopping and settings

downloading = Đang tải máy chơi…
download-failed = Tải xuống thất bại
download-again = Đang thử lại… { $percent }
old-browser = Trình duyệt này không chạy được máy chơi
old-browser-note = Hãy cập nhật, hoặc mở trang bằng trình duyệt khác.
update-waiting = Đã có phiên bản mới. Ván cờ vẫn được giữ.
update-now = Cập nhật
not-running = Shisan không chạy
not-running-note = Ván cờ vẫn được giữ, và sẽ tiếp tục khi shisan play chạy lại.
quit = Thoát
quit-title = Dừng Shisan?
quit-note = Mọi thẻ bàn cờ sẽ dừng cho đến khi bạn chạy lại “shisan play”. Các ván vẫn được giữ.
quit-confirm = Dừng Shisan
farewell-title = Shisan đã dừng
farewell-note = Ván cờ vẫn được giữ. Chạy lại “shisan play” là trang này sẽ tiếp tục.
settings = Cài đặt
language = Ngôn ngữ
language-browser = Theo trình duyệt
translation-note = Các bản dịch do mô hình tạo ra. Để sửa, hãy chỉnh tệp tương ứng trong src/toolbox/web/static/locales của mã nguồn Shisan.
move-numbers = Số thứ tự nước đi
next-moves = Hiện nước tiếp theo trên bàn
stone-sound = Tiếng đặt quân
theme = Giao diện
theme-system = Theo hệ thống
theme-light = Sáng
theme-dark = Tối
line-count = Số biến tốt nhất
move-time = Số giây mỗi nước ở cấp tối đa

## A new game

new-game = Ván mới
play-as = Chơi
as-black = Cầm đen
as-white = Cầm trắng
two-players = Hai người
engines = Máy tự đấu
start = Bắt đầu
human = Người
level = Cấp độ
level-number = Cấp { $level }
level-beginner = Mới chơi
level-casual = Nghiệp dư
level-keen = Khá
level-strong = Giỏi
level-expert = Cao thủ
level-full = Tối đa
board-size = Bàn cờ
rule = Luật
rule-freestyle = Tự do
rule-freestyle-note = Năm quân liền hàng trở lên là thắng.
rule-standard = Tiêu chuẩn
rule-standard-note = Đúng năm quân liền hàng mới thắng. Sáu quân trở lên không tính.
rule-renju = Renju
rule-renju-note = Năm quân là thắng, nhưng đen không được đi đôi ba, đôi bốn hay hàng quá năm.
rule-caro = Caro
rule-caro-note = Năm quân là thắng, trừ khi bị chặn hai đầu. Sáu quân trở lên luôn thắng.
rule-caro-exact = Caro, đúng năm
rule-caro-exact-note = Đúng năm quân là thắng, trừ khi bị chặn hai đầu.

## Playing

board-label = Bàn cờ. Phím mũi tên di chuyển con trỏ, Enter đặt quân, Esc ẩn con trỏ.
point-empty = { $point }, trống
point-stone = { $point }, { side-lower }
point-forbidden = { $point }, nước cấm, { $foul }
tap-again = Chạm lại vào { $point } để đi.
forbidden = { $point } là nước cấm của đen ({ $foul }): { $why }.
foul-double-three = đôi ba
foul-double-three-why = nó tạo cùng lúc hai nước ba mở
foul-double-four = đôi bốn
foul-double-four-why = nó tạo cùng lúc hai nước bốn
foul-overline = hàng quá năm
foul-overline-why = nó tạo sáu quân liền hàng trở lên
black-player = Người cầm đen
white-player = Người cầm trắng
your-turn = Đến lượt bạn
sides-turn = Lượt của { side-lower }
side-to-move = { side } đi
side-thinks = { side } đang nghĩ…
side-plays = { side } đi { $point }.
side-passes = { side } bỏ lượt.
side-passed = { side } đã bỏ lượt
after-move = Sau nước { $played } trên { $length }
paused = Tạm dừng
pause = Tạm dừng
resume = Tiếp tục
play-from-here = Chơi từ đây
undo = Đi lại
redo = Làm lại
hint = Gợi ý
hint-is = Gợi ý: { $point }
hint-coming = Đang tìm gợi ý…
pass = Bỏ lượt
swap-sides = Đổi bên
swapped = Hai bên đã đổi màu.
swapped-you = Hai bên đã đổi màu. Giờ bạn cầm { side-lower }.
you-win = Bạn thắng
you-lose = Bạn thua
side-wins = { side } thắng
in-a-row = { $count } quân liền hàng, từ { $from } đến { $to }.
played-foul = Đen đã đi nước cấm: { $foul }.
both-passed = Cả hai bên đã bỏ lượt.
board-full = Bàn cờ đã kín.
play-again = Chơi lại
next-level = Cấp tiếp theo
review-ending = Tìm sai lầm

## Opening rules

opening-rule = Luật khai cuộc
none = Không
opening-swap = Swap
opening-swap-note = Đen đặt ba quân, rồi trắng chọn màu.
opening-swap2 = Swap2
opening-swap2-note = Đen đặt ba quân. Trắng chọn màu, hoặc đặt thêm hai quân và để đen chọn.
opening-pro = Pro
opening-pro-note = Đen đi đầu ở tâm, và quân thứ hai nằm ngoài vùng 5×5 ở giữa.
opening-long-pro = Long Pro
opening-long-pro-note = Như Pro, nhưng quân đen thứ hai nằm ngoài vùng 7×7 ở giữa.
opening-rif = RIF
opening-rif-note = Sau ba quân trắng có thể đổi màu, rồi giữ một trong hai nước thứ năm.
opening-yamaguchi = Yamaguchi
opening-yamaguchi-note = Đen khai cuộc và nêu một con số; sau đó đen đề xuất các nước thứ năm, trắng giữ một.
opening-soosyrv-8 = Soosõrv-8
opening-soosyrv-8-note = Trắng nêu một số đến 8 khi đi quân thứ 4; rồi đen đề xuất các nước thứ năm, trắng giữ một.
opening-taraguchi-10 = Taraguchi-10
opening-taraguchi-10-note = Được đổi màu sau mỗi quân, hoặc đề xuất mười nước thứ năm.
opening-progress = Bước { $number } của khai cuộc
you-hold = Bạn cầm { side-lower }
opener-holds = Bên mở cầm { side-lower }
engines-step = Bước của máy: { $demand }
demand-anywhere = Đặt quân thứ { $number } ({ side-lower }) ở bất kỳ đâu.
demand-centre = Đặt quân thứ { $number } ({ side-lower }) ở tâm.
demand-inside = Đặt quân thứ { $number } ({ side-lower }) trong vùng { $side }×{ $side } ở giữa.
demand-outside = Đặt quân thứ { $number } ({ side-lower }) ngoài vùng { $side }×{ $side } ở giữa.
demand-swap = Đổi màu hoặc giữ nguyên.
demand-swap-or-add = Đổi màu, giữ nguyên hoặc thêm hai quân.
demand-swap-or-offer = Đổi màu, giữ nguyên hoặc đề xuất 10 nước thứ năm.
demand-declare = Nêu số nước thứ năm, từ 1 đến { $most }.
demand-offer = Đề xuất nước thứ năm: { $offer } trên { $count }.
demand-keep = Giữ lại một nước thứ năm.
choice-take = Lấy { side-lower }
choice-keep = Giữ { side-lower }
choice-add = Thêm hai quân
choice-offer = Đề xuất { $count } nước
stayed = Hai bên giữ nguyên màu.
added = Hai quân được thêm vào.
fifths-due = Số nước thứ năm cần đề xuất: { $count }.
step-SWAP = đổi
step-STAY = giữ
step-ADD = thêm hai
step-fifths = { $count } nước
step-offer = đề xuất { $point }
step-pass = bỏ

## Renju's named openings

named-Kansei = Hàn Tinh
named-Keigetsu = Khê Nguyệt
named-Sosei = Sơ Tinh
named-Kagetsu = Hoa Nguyệt
named-Zangetsu = Tàn Nguyệt
named-Ugetsu = Vũ Nguyệt
named-Kinsei = Kim Tinh
named-Shogetsu = Tùng Nguyệt
named-Kyugetsu = Khâu Nguyệt
named-Shingetsu = Tân Nguyệt
named-Zuisei = Thụy Tinh
named-Sangetsu = Sơn Nguyệt
named-Yusei = Du Tinh
named-Chosei = Trường Tinh
named-Kyogetsu = Hiệp Nguyệt
named-Kosei = Hằng Tinh
named-Suigetsu = Thủy Nguyệt
named-Ryusei = Lưu Tinh
named-Ungetsu = Vân Nguyệt
named-Hogetsu = Phố Nguyệt
named-Rangetsu = Lam Nguyệt
named-Gingetsu = Ngân Nguyệt
named-Myojo = Minh Tinh
named-Shagetsu = Tà Nguyệt
named-Meigetsu = Danh Nguyệt
named-Suisei = Tuệ Tinh

## Setting up, and a game's rule and size

set-up = Xếp thế
set-up-title = Xếp một thế cờ
set-up-note = { $black } đen, { $white } trắng. Bấm lại vào một quân để bỏ nó.
place = Đặt
erase = Xóa
to-move = Bên đi
clear-board = Dọn bàn
this-game = Ván này
rule-and-size = Luật và cỡ bàn
variant-change = Đổi luật, cỡ bàn hoặc tên
variant-note = Đổi luật hoặc cỡ bàn vẫn giữ mọi nước đi và ghi chú, nhưng không giữ phần xem lại.
no-room = Bàn { $width }×{ $height } không có chỗ cho { $point }.
guessed-rule = Ván không ghi luật, nên được hiển thị theo { $variant }.
guessed-size = Ván không ghi cỡ bàn, nên được hiển thị theo { $variant }.
guessed-both = Ván không ghi luật và cỡ bàn, nên được hiển thị theo { $variant }.
guess-keep = Giữ nguyên

## Analysis and review

analysis = Phân tích
win-rate = Tỉ lệ thắng
blacks-win-rate = Tỉ lệ thắng của đen
graph-label = Nước đang xem, trên đồ thị tỉ lệ thắng của đen
best-lines = Biến tốt nhất
heat-map = Bản đồ nhiệt
heat-title = Tỉ lệ thắng của { side-lower } theo điểm
heat-worse = kém
heat-best = tốt
can-win = { side } thắng sau { $count } nước
win-in = thắng { $count }
loss-in = thua { $count }
point-win = thắng
point-loss = thua
point-draw = hòa
add-variation = Thêm làm biến
review-game = Xem lại ván
review-stop = Dừng ({ $done }/{ $count })
review-clean = Không tìm thấy sai lầm nào.
review-mistakes = Sai lầm: đen { $black }, trắng { $white }.
review-choose = Chọn một dấu để xem nước tốt hơn.
review-missing = Còn { $missing } trên { $count } nước của biến này chưa được xem lại.
fault-missed-win = bỏ lỡ đòn thắng
fault-allowed-win = để đối thủ có đòn thắng
fault-drop = mất nhiều tỉ lệ thắng
mistake-missed-win = Nước { $point } của { side-lower } bỏ lỡ đòn thắng ({ $percent }).
mistake-allowed-win = Nước { $point } của { side-lower } để đối thủ có đòn thắng ({ $percent }).
mistake-drop = Nước { $point } của { side-lower } làm mất nhiều tỉ lệ thắng ({ $percent }).
better = Tốt hơn: { $point } ({ $percent })
show-better = Xem nước hay
add-better = Thêm biến tốt hơn

## The list of moves

moves = Nước đi
moves-label = Nước đi. Dùng phím mũi tên để xem từng nước.
no-moves = Chưa có nước đi
note = ghi chú
go-to-the-start = Về đầu
previous-move = Nước trước
next-move = Nước sau
go-to-the-end = Về cuối
promote = Đặt làm biến chính
now-main-line = Đây giờ là biến chính
delete-from-here = Xóa từ đây
deleted-from = Đã xóa từ { $start } trở đi
deleted-note = Đã xóa một ghi chú
undo-delete = Hoàn tác
line-stops = Biến dừng ở đây.
line-sets-up = Biến còn tiếp với các quân xếp sẵn. Chúng được lưu nhưng không thể hiển thị.
line-breaks-opening = Biến này không theo luật khai cuộc.
line-in-opening = Chỉ thêm được biến sau khi xong các bước khai cuộc.
labels-and-marks = Nhãn và dấu
marker-label = Nội dung được ghi khi bấm lên bàn
label = Nhãn
label-text = Nội dung nhãn
symbol-circle = Hình tròn
symbol-square = Hình vuông
symbol-triangle = Tam giác
symbol-cross = Dấu chéo
cleared = đã xóa
comment = Bình luận
comment-prompt = Bình luận về thế cờ này
commenting-on =
    Bạn đang bình luận { $number ->
        [0] thế ban đầu
       *[other] nước { $number }
    }

## Files, links and kept games

open-and-save = Mở và lưu
open-file = Mở tệp…
save-sgf = Lưu SGF
save-psq = Lưu psq
save-lib = Lưu lib
library-encoding = Bảng mã của .lib
position-or-link = Thế cờ hoặc liên kết
load = Tải
copy = Sao chép
copy-link = Chép liên kết
copied = Đã sao chép.
not-copied = Chưa sao chép được.
copy-refused = Trình duyệt không cho phép, hãy tự sao chép đoạn đang được chọn.
file-not-opened = Không mở được { $name }.
too-large = Tệp lớn hơn { $limit } MiB.
not-loaded = Không tải được thế cờ.
game-not-opened = Không mở được ván cờ.
game-not-saved = Không lưu được ván cờ.
games-not-saved = Không lưu được các ván cờ.
saved-variation = Đây là một biến, nên được lưu mà không có tên kỳ thủ.
saving = Đang lưu ván { $number } trên { $count }…
games-saved = Đã lưu { game-count }.
games-unsaved = Không lưu được { game-count }.
link-bad = Địa chỉ không chứa thế cờ hợp lệ.
link-bad-size = Cỡ bàn là một số, hoặc hai số như 15x20.
link-bad-first = Bên đi trước phải là đen hoặc trắng.
link-bad-seats = Hai bên được ghi theo dạng human-2.
your-games = Các ván của bạn
search-your-games = Tìm trong các ván của bạn
search-prompt = Tìm tên, ngày và ghi chú
some-of = { $count } trên { $total }
latest-shown = { $count }; hiện { $shown } ván gần nhất
save-all = Lưu tất cả thành SGF
save-these = Lưu { $count } ván này thành SGF
delete-all = Xóa tất cả…
delete-these = Xóa { $count } ván này…
delete-game = Xóa ván này
delete-title = Xóa { game-count }?
delete-warning = Không thể hoàn tác. Các tệp đã lưu vẫn giữ nguyên.
games-deleted = Đã xóa { game-count }.
not-deleted = Chưa xóa được.
game-gone = Ván đó không còn được lưu.
no-storage = Trình duyệt không giữ được ván này, hãy lưu ra tệp.
no-archive = Các ván chỉ được lưu trong trình duyệt này.
collection = Tập ván cờ
pasted-games = Các ván đã dán
previous-game = Ván trước
next-game = Ván sau
collection-close = Đóng tập ván cờ
collection-game = Ván { $number } của { $name }
collection-games = { $total } ván của { $name }
collection-count = { $listed } trên { $total } ván
collection-first = { $listed } trong { $read } ván đầu của { $total } ván
collection-more = { $count }; hãy tìm để xem các ván khác
search-the-games = Tìm ván cờ
collection-search-prompt = Tìm theo số, tên, giải hoặc kết quả
encoding = Bảng mã
file-encoding = Bảng mã của tệp
encoding-keep = Giữ bảng mã này
read-as = { $name } được đọc theo { $encoding }.
not-read-again = Không đọc lại được tệp.
script-unicode = Unicode
script-simplified-chinese = Trung giản thể
script-traditional-chinese = Trung phồn thể
script-japanese = Nhật
script-korean = Hàn
script-cyrillic = Kirin
script-western-european = Tây Âu
script-central-european = Trung Âu
script-baltic = Baltic
script-greek = Hy Lạp
script-turkish = Thổ Nhĩ Kỳ
script-hebrew = Do Thái
script-arabic = Ả Rập
script-vietnamese = Việt
script-thai = Thái

## Errors and warnings, by their codes in src/study/problem.rs

problem-at = { $place }: { $cause }
at-game = ván { $game }
at-line = dòng { $line }
at-move = nước { $number } ({ $point })
problem-bad-size = mỗi cạnh bàn cờ phải từ 5 đến 32.
problem-unknown-rule = không có luật này.
problem-bad-label = một điểm gồm chữ và số, ví dụ h8.
problem-off-board = điểm nằm ngoài bàn cờ.
problem-occupied = điểm đã có quân.
problem-game-over = ván cờ đã kết thúc.
problem-already-won = { side } đã thắng với hàng đi qua { $point }.
problem-small-board = luật khai cuộc này cần bàn 9×9 trở lên.
problem-refused-step = luật khai cuộc không cho phép { $action } ở bước này.
problem-repeated-offer = nước { $point } đã được đề xuất, hoặc đối xứng với một nước đã đề xuất.
problem-unknown-format = đây không phải biên bản ván cờ theo định dạng đã biết.
problem-no-game = trong đó không có ván nào.
problem-other-game = đây là biên bản của trò chơi khác, không phải cờ caro.
problem-cut-off = tệp bị cắt dở.
problem-over-limit = nội dung vượt quá giới hạn.
problem-damaged = biên bản bị hỏng, không đọc được.
problem-more-bad-games = còn { $count } ván khác không đọc được.
problem-not-by-turns = định dạng này không lưu được thế xếp như vậy, nhưng SGF thì được.
problem-library-size = tệp .lib chỉ chứa bàn 15×15.
problem-unencodable = { $encoding } không có “{ $letter }”, hãy chọn bảng mã khác.
problem-may-be-cut-off = biên bản có thể bị cắt dở.
problem-may-be-go = đây có thể là ván cờ vây.
problem-unknown-rule-name = không nhận ra luật, hãy kiểm tra luật đang hiển thị.
problem-illegal-line = có một nước không hợp lệ, và biến kết thúc trước nước đó.
problem-repaired = có phần không rõ, đã được phỏng đoán hoặc bỏ qua.
problem-garbled = chữ có thể bị đọc sai; nếu thấy lỗi, hãy chọn bảng mã khác.
problem-guessed-encoding = bảng mã được đoán là { $encoding }; nếu chữ bị lỗi, hãy chọn bảng mã khác.
problem-left-out = đã bỏ qua vì { $format } không chứa được: { $parts }.
problem-library-in-utf8 = chữ ở dạng UTF-8 mà RenLib không hiển thị; để dùng với RenLib, hãy chọn bảng mã của hệ thống.
problem-busy = máy đang bận tính việc khác.
problem-failed = đã xảy ra lỗi ({ $text }).
part-comments = bình luận
part-events = ngày và giải đấu
part-labels = nhãn
part-marks = dấu
part-names = tên
part-properties = thuộc tính khác
part-passes = lượt bỏ
part-results = kết quả
part-rule-names = tên luật
part-rules = luật
part-scores = điểm đánh giá
part-size = cỡ bàn
part-moves-after-pass = các nước sau lượt bỏ
part-times = thời gian
part-variations = các biến
part-set-ups = các biến có xếp quân

## Puzzles and pictures

puzzles = Cờ thế
aim-vcf = { side } thắng bằng chuỗi nước bốn
aim-vct = { side } thắng bằng chuỗi đòn ép
aim-foul = Trắng thắng bằng cách ép nước cấm
aim-defence = { side } chỉ có một nước đỡ
aim-win = { side } đi trước và thắng
aim-defend = { side } tìm nước đỡ
aim-best = Tìm nước tốt nhất cho { side-lower }
puzzle-grade = Độ khó { $grade }/5
puzzle-your-move = Đến lượt bạn.
puzzle-you-played = Trong ván bạn đã đi { $point }. Hãy tìm nước tốt hơn.
puzzle-thinking = Đang tính…
puzzle-shown = Đây là lời giải.
verdict-right = Đúng rồi. Hãy đi tiếp.
verdict-solved = Đã giải xong!
verdict-unproven = Nước này mạnh, nhưng không thấy đòn thắng ép. Hãy thử nước khác.
verdict-wrong = { $point } chưa đúng: { side-lower } có nước đáp này.
verdict-loses = { $point } là nước thua: { side-lower } thắng như sau.
puzzle-retry = Thử lại
puzzle-solution = Xem lời giải
puzzle-study = Phân tích
puzzle-next = Bài tiếp theo
puzzle-rating = Hệ số của bạn: { $rating }
puzzles-solved = Đã giải: { $solved } trên { $count }
puzzles-all-solved = Bạn đã giải hết.
puzzles-open = Mở tệp cờ thế…
puzzles-not-opened = Không mở được tệp cờ thế.
puzzles-left-out = Số bản ghi bị bỏ qua: { $count }.
puzzles-not-loaded = Không tải được cờ thế. Hãy thử lại.
puzzles-not-kept = Trình duyệt không lưu được tiến độ, nên nó sẽ mất khi đóng thẻ này.
learn-from-mistakes = Học từ sai lầm
picture-numbers = Đánh số nước đi trong ảnh
save-png = Lưu PNG
save-svg = Lưu SVG
picture-not-saved = Không lưu được ảnh.
picture-refused = Trình duyệt không tạo được PNG. Hãy thử SVG.

## The book

book = Sách khai cuộc
book-read-only = Sách (chỉ đọc)
book-for = Sách này dành cho { $variant }.
book-switch = Chuyển sang
book-player = Chỉ tính các ván của kỳ thủ này
all-players = Mọi kỳ thủ
book-side = Màu quân của kỳ thủ
either-colour = Cả hai màu
book-moves = Các nước trong sách
book-score = { $score } cho { side-lower }
book-results = { $wins } thắng, { $draws } hòa, { $losses } thua
book-empty = Chưa có gì ở đây.
book-no-player = Không ván nào của kỳ thủ này có thế cờ này.
book-rest = Nước chưa có điểm có thể đạt tới { $percent }.
proven-win = thắng chắc
proven-loss = thua chắc
proven-draw = hòa chắc
claimed-win = thắng?
claimed-loss = thua?
claimed-draw = hòa?
source-solver = bộ giải
source-search = tìm kiếm
source-import = nhập
source-person = người
source-solver-long = Do bộ giải chứng minh
source-search-long = Từ tìm kiếm của Shisan
source-import-long = Từ tệp của chương trình khác
source-person-long = Do người nhập
not-checked = chưa kiểm tra
nodes = { $nodes } nút
network = mạng { $network }
book-mark-always = luôn đi
book-mark-never = không đi
book-mark-won = đánh dấu thắng
book-mark-lost = đánh dấu thua
book-mark-drawn = đánh dấu hòa
on-the-board = Trên bàn
games = Các ván
book-games = Các ván có thế cờ này
book-no-game = Không ván nào có thế cờ này
book-latest = { $shown } ván gần nhất trong { game-count }
list-more = Xem thêm
round = vòng { $round }
back-to-your-game = Về ván của bạn
grow-from-here = Mở rộng từ đây
grow-stop = Dừng mở rộng
growing = Đang mở rộng sách
grown = đã lưu { $count }
grow-decided = Thế cờ đã ngã ngũ, nên sách không có gì để thêm.
grow-stopped = Sách đã ngừng mở rộng.
grow-refused = Không thể mở rộng sách.

## Proofs

is-this-won = Có thắng không?
solve-stop = Dừng giải
solve-resume = Giải tiếp
finding-threats = Đang tìm đòn thắng liên hoàn…
finding-running = Đang chứng minh { side-lower } thắng, kể cả bằng nước êm…
finding-stopped = Đã dừng. Chưa biết { side-lower } có chắc thắng không.
finding-ended = Không còn nước triển vọng nào để thử. Chưa biết { side-lower } có chắc thắng không.
finding-refuted = { side } không thể ép thắng.
defences = Nước thủ:
defences-lost = { $count } thua
defences-open = { $count } chưa rõ
defences-holding = { $count } còn đứng vững
problem-no-answer = không tìm thấy cách thắng trước nước thủ này.
claim-title = Tệp cho rằng { side-lower } thắng
claim-note = Trang chưa kiểm tra; “shisan verify” làm việc đó.
claim-exceptions = Tệp không nói gì về các nước thủ: { $points }.
proof-title = { side } chắc thắng
proof-won = { side } đã thắng. Hãy đi lại và thử cách thủ khác.
proof-defend = Hãy thủ bất kỳ cho { side-lower }, chứng minh sẽ đáp lại.
take-back = Đi lại
start-over = Làm lại từ đầu
add-line = Thêm biến
back-to-the-game = Về ván cờ
