//! The Korean for bad input, and for the advice about it. Settings go by the names of the page's
//! controls.

use super::Korean;
use crate::input::cause::{
    ArrayCause, Container, Doubt, Expected, JsonCause, StrictCause, TableCause, listed,
};
use crate::input::options::{
    DEEPEST_NESTING, EXTENSIONS, LONGEST_LINE, LONGEST_NUMBER, LONGEST_RECORD,
};
use crate::input::{Advice, Cause};
use crate::puzzle::tile::LARGEST_GAME_EXPONENT;
use crate::puzzle::{JUDGE_MAX_SIZE, JUDGE_MAX_TILE, MAX_SIZE, MAX_TILE};

/// Implements [`Korean`] from rows of `Variant { data } => "sentence", values;`, which are laid
/// out as the English is. They become the arms of a `match`, so none can be left out.
macro_rules! korean {
    ($($name:ident {$(
        $variant:ident $({ $($field:ident),+ })? $(($inner:pat))?
            => $sentence:literal $(, $value:expr)*;
    )+})+) => {$(
        impl Korean for $name {
            fn korean(&self) -> String {
                match self {$(
                    Self::$variant $({ $($field),+ })? $(($inner))?
                        => format!($sentence $(, $value)*),
                )+}
            }
        }
    )+};
}

korean! {
    Cause {
        Io { message } => "읽을 수 없습니다: {message}";
        Gzip { message } => "gzip 데이터가 중간에 끊겼거나 손상되었습니다: {message}";
        NotText { container } => "{} 파일은 읽을 수 없습니다", container.korean();
        Changed => "읽는 동안 파일이 바뀌었습니다";
        NulByte => "NUL 바이트가 있습니다";
        AlreadyRead => "이미 끝까지 읽은 입력입니다";
        EmptyFolder => "보드를 찾지 못했습니다. 폴더에 .{} 파일이 없습니다", EXTENSIONS.join(", .");
        NoBoards => "보드를 찾지 못했습니다";
        NotOneBoard { found } => "보드가 하나여야 하는데 {found}개입니다";
        LineTooLong => "이 줄은 {} KiB보다 깁니다. 그렇게 긴 줄에는 judge 형식의 숫자만 쓸 수 있습니다",
            LONGEST_LINE >> 10;

        NumberTooLong => "숫자가 {LONGEST_NUMBER}자보다 깁니다";
        NotANumber { word } => "{word:?}: 숫자가 아닙니다";
        Thousands { word } => "{word:?}: 천 단위 구분 기호를 빼고 숫자만 쓰세요";
        NotATile { word } => "{word}: 블록은 0이거나 {MAX_TILE} 이하의 2의 거듭제곱이어야 합니다";
        NotAnExponent { word } => "{word}: 지수는 0부터 {}까지입니다", MAX_TILE.ilog2();
        NotASize { word } => "{word}: 보드 크기는 1부터 {MAX_SIZE}까지입니다";
        NotHex { word } => "{word:?}: 앞자리의 0까지 포함해 16진수 16자리여야 합니다";
        Missing { expected } => "여기에는 {} 와야 합니다", expected.korean();

        RowLength { row, size, found } => "{row}행에는 블록이 {size}개 있어야 하는데 {found}개입니다";
        RowTooLong { found } => "한 행의 블록은 {MAX_SIZE}개까지인데 {found}개입니다";
        NotARow { row, size, cause } => "{size}행 중 {row}행이 올 자리입니다. {}", cause.korean();
        SizeForRow { row, size } =>
            "{row}행에는 블록이 {size}개 있어야 하는데 1개입니다. 보드가 중간에 끊긴 것 같습니다";
        RowForSize { found } => "보드 크기가 올 자리에 {found}칸짜리 행이 있습니다";
        ExtraRow { size } => "크기 {size}인 보드는 {size}행인데, 한 행이 더 있습니다";
        CutShort { size, found } =>
            "보드가 중간에 끊겼습니다(크기 {size}에는 블록이 {}개 필요한데 {found}개입니다)", size * size;
        UnevenGrid { size } => "빈 줄이 {size}행짜리 보드를 고르지 않게 나눕니다. \
            빠진 행이나 잘못 들어간 빈 줄이 없는지 확인하세요";
        LoneNumber => "홀로 있는 숫자가 크기인지 보드인지 알 수 없습니다";
        WrongCount { stated, found } => "보드가 {stated}개라고 적혀 있는데 실제로는 {found}개입니다";

        NoBoardField { name, fields } => "{name:?} 필드가 없습니다. 있는 필드: {}", listed(fields);
        SeveralBoards { fields } => "보드일 수 있는 곳이 여럿입니다. 있는 필드: {}", listed(fields);
        Undecodable => "UTF-8이 아닌 글자가 있습니다";
        RecordTooLong => "이 레코드는 {} MiB보다 깁니다", LONGEST_RECORD >> 20;

        Strict { cause } => "{}", cause.korean();
        Json { cause } => "{}", cause.korean();
        Table { cause } => "{}", cause.korean();
        Array { cause } => "{}", cause.korean();
        Ambiguous { cause } => "{}", cause.korean();

        TooFewAnswers { board } => "{board}번 보드부터 정답이 없습니다";
        TooManyAnswers { boards } => "보드는 {boards}개인데 정답이 그보다 많습니다";

        Unsolved { cause } => "{}", cause.korean();
        Refused { message } => "이 레코드는 쓸 수 없습니다: {message}";
    }

    Container {
        Zip => "zip, .npz 또는 엑셀";
        OldWorkbook => "옛 형식의 엑셀";
        Parquet => "Parquet";
        Hdf5 => "HDF5";
        Pickle => "Python pickle";
        Zstandard => "Zstandard 압축";
        Xz => "xz 압축";
        Bzip2 => "bzip2 압축";
    }

    // Each ends in its subject particle, which depends on the sound before it.
    Expected {
        Count => "보드의 개수가";
        Record => "보드(행의 목록이나 객체)가";
        Board => "보드(행의 목록이나 모든 칸의 목록)가";
        End => "필드의 끝이";
        Depth => "깊이(0 이상의 정수나 \"unlimited\")가";
        Row => "행(블록의 목록)이";
        Tile => "블록이";
        Number => "숫자가";
        WholeNumber => "0 이상의 정수가";
        Object => "객체가";
        FieldName => "필드 이름이";
        Colon => "쌍점(:)이";
        Value => "값이";
    }

    Doubt {
        SizeOrCell => "이 줄이 보드의 첫 행인지, 보드 크기로 시작하는 줄인지 알 수 없습니다";
        BlanksOrGaps => "비어 있는 칸이 보드의 빈칸인지, 보드 사이의 여백인지 알 수 없습니다";
        FlatOrGrid => "각 줄이 보드 하나인지, 더 큰 보드의 한 행인지 알 수 없습니다";
        OneFlatBoard => "이 줄 전체가 보드 하나일 수 있습니다";
        HexBoard => "16진수로 쓴 보드 같습니다";
        DigitRows => "칸마다 숫자 한 자리씩 붙여 쓴 행 같습니다";
        Drawing => "칸 둘레에 기호를 그려 넣은 행 같습니다";
        Dashes => "이 줄들은 보드일 수 있습니다";
        PandasHeader => "pandas가 쓰는 머리글 같습니다";
        Exponents => "이 보드에는 1이 있고 {LARGEST_GAME_EXPONENT}보다 큰 값이 없습니다. 칸의 값이 지수이거나 원-핫 평면일 수 있습니다";
    }

    StrictCause {
        ExtraSpace => "채점 형식에는 불필요한 공백이 없어야 합니다";
        LeadingZero => "채점 형식에서는 숫자 앞에 0을 붙일 수 없습니다";
        Character => "채점 형식에는 숫자와 공백만 쓸 수 있습니다";
        BlankLine => "채점 형식에는 빈 줄이 없어야 합니다";
        NoLineFeed => "채점 형식에서는 마지막 줄도 줄바꿈으로 끝나야 합니다";
        CarriageReturn => "채점 형식에는 캐리지 리턴(CR)을 쓸 수 없습니다";
        SharedLine => "채점 형식에서는 크기와 각 행을 한 줄에 하나씩 씁니다";
        Size => "채점 형식의 보드 크기는 1부터 {JUDGE_MAX_SIZE}까지입니다";
        Tile => "채점 형식의 블록은 2부터 {JUDGE_MAX_TILE}까지입니다";
        NoTile => "채점 형식에서는 블록이 하나 이상 있어야 합니다";
    }

    JsonCause {
        Unexpected { expected, found } => "{found:?} 자리에 {} 와야 합니다", expected.korean();
        UnendedString => "문자열이 그 줄에서 끝나지 않습니다";
        CutShort => "JSON이 중간에 끊겼습니다";
        Nesting => "괄호가 {DEEPEST_NESTING}겹보다 깊게 중첩되어 있습니다";
        AfterText => "텍스트로 쓴 보드 뒤에는 JSON이 올 수 없습니다. 다른 파일로 나누세요";
        RowCount { rows } => "보드는 1행부터 {MAX_SIZE}행까지인데 {rows}행입니다";
        NotSquare { rows, row, found } =>
            "정사각형이 아닙니다: {rows}행짜리 보드인데 {row}행의 블록이 {found}개입니다";
        WrongSize { stated, rows } => "적힌 크기는 {stated}인데 보드는 {rows}행입니다";
        TilePosition => "블록의 position이 실제로 놓인 자리와 다릅니다";
        TileValue => "블록 객체에는 \"value\"가 하나 있어야 합니다";
    }

    TableCause {
        CellCount => "보드의 칸은 1개부터 {}개까지입니다", MAX_SIZE * MAX_SIZE;
        TooFewCells { size, found } => "크기 {size}에는 칸이 {}개 필요한데 {found}개입니다", size * size;
        NotSquare { cells } => "칸 {cells}개로는 정사각형이 되지 않습니다";
        LateStart => "첫 보드가 파일의 시작에서 너무 멀리 있습니다";
        RowWidth { usual, found } => "표의 열은 {usual}개인데 이 행은 {found}개입니다";
        OpenQuote => "이 따옴표가 닫히지 않았습니다";
        BlankLine => "빈 보드인지 여백인지 알 수 없습니다. 0을 하나 쓰거나 이 줄을 지우세요";
        BlankCell => "빈칸을 0으로 쓰는 표인데 이 칸에는 값이 없습니다";
        HeaderOrBoard =>
            "이 줄이 머리글인지 보드인지 알 수 없습니다. 줄을 지우거나, 이름으로 된 머리글을 앞에 두세요";
        SecondHeader => "다른 표의 머리글입니다. 표마다 파일을 나누세요";
        NotCells { column } => "{column}열은 칸이 아닌데, 어느 열이 칸인지 알 수 없습니다";
        RowsOrColumns => "머리글의 첫 숫자가 행 번호인지 열 번호인지 알 수 없습니다. \
            칸 이름을 r0c0, r0c1 또는 c0, c1처럼 붙이세요";
    }

    ArrayCause {
        NotBuilt => "`npy` 기능 없이 빌드한 tilemax는 .npy 파일을 읽지 못합니다";
        HeaderCutShort => ".npy 헤더가 중간에 끊겼습니다";
        HeaderNotPlain => ".npy 헤더가 보통의 숫자 배열과 다릅니다";
        HeaderCorrupt { message } => ".npy 헤더가 손상되었습니다: {message}";
        Type { dtype } => "배열의 자료형이 {dtype}입니다. 정수나 64비트 이하의 실수로 저장하세요";
        PackedType { dtype } => "숫자 하나에 담은 보드는 uint64여야 하는데 자료형이 {dtype}입니다";
        NoFields => "배열에는 보드로 지정할 필드가 없습니다";
        OneAxis => "이 배열은 1차원입니다";
        Shape { shape } => "배열의 모양이 {shape:?}입니다. \
            (..., N, N)이나 (B, N²)이어야 하고, N은 {MAX_SIZE} 이하여야 합니다";
        PackedShape { shape } => "숫자 하나에 담은 보드는 1차원 배열이어야 하는데 모양이 {shape:?}입니다";
        Width { shape, cause } => "배열의 모양이 {shape:?}입니다. {}", cause.korean();
        Cell { row, column, cause } => "{row}행 {column}열의 {}", cause.korean();
        CutShort { stated, found } =>
            "배열이 중간에 끊겼습니다. 보드가 {stated}개여야 하는데 파일에는 {found}개뿐입니다";
        TrailingBytes => "배열 뒤에 다른 내용이 이어집니다. 배열마다 다른 파일에 저장하세요";
        FortranStream => "Fortran 순서의 배열은 압축하지 않은 파일에서만 읽을 수 있습니다. \
            압축을 풀거나 numpy.ascontiguousarray(boards)를 저장하세요";
    }

    Advice {
        Exponents => "칸의 값이 지수라면 읽기 설정의 ‘칸의 값’에서 ‘지수’를 고르세요";
        WriteZero => "빈칸은 0으로 쓰세요";
        LabelAnswer => "정답을 적은 것이라면 `정답: 16`처럼 표시하세요";
        FlatOrGrid => "{CHOOSE}, 한 행이 보드 하나라면 flat을, 아니라면 grid를 고르세요. flat에서 다른 열이 뒤따르면 ‘크기’도 적으세요";
        Board => "읽기 설정의 ‘보드 필드’에 보드가 든 필드의 이름이나, 칸이 든 열을 처음:끝 꼴로 적으세요";
        NoSizes => "첫 숫자를 보드 크기로 읽었습니다. 칸의 값이라면 {CHOOSE} flat이나 grid를 고르세요";
        Size => "다른 열도 있다면 읽기 설정에서 보드의 ‘크기’나 ‘보드 필드’를 적으세요";
        ArrayFormat => "{CHOOSE}, 배열이 보드 하나라면 flat을, 숫자마다 보드 하나라면 bitboard나 hex를 고르세요";
        Encoding => "읽기 설정의 ‘파일 인코딩’에 windows-1252나 cp949처럼 이 파일의 인코딩을 적으세요";
        Utf16 => "텍스트가 아니거나 BOM 없는 UTF-16입니다. \
            UTF-16이라면 읽기 설정의 ‘파일 인코딩’에 utf-16le나 utf-16be를 적으세요";

        Convert(Container::Zip) => "압축을 풀거나, 보드를 numpy.save나 CSV로 저장하세요";
        Convert(Container::OldWorkbook) => "CSV로 저장하세요";
        Convert(Container::Parquet) => "보드가 든 열을 Python 패키지에 넘기거나 CSV로 저장하세요";
        Convert(Container::Hdf5 | Container::Pickle) => "보드를 numpy.save로 저장하세요";
        Convert(Container::Zstandard | Container::Xz | Container::Bzip2) => "압축을 풀거나 gzip을 쓰세요";

        Settle(Doubt::SizeOrCell) => "{CHOOSE} grid나 judge를 고르세요";
        Settle(Doubt::BlanksOrGaps) => "빈칸을 0으로 쓰세요. 모두 보드의 칸으로 읽으려면 {CHOOSE} grid를 고르세요";
        Settle(Doubt::FlatOrGrid) => "{CHOOSE} flat이나 grid를 고르세요. flat에서 다른 열이 뒤따르면 ‘크기’도 적으세요";
        Settle(Doubt::OneFlatBoard) => "{CHOOSE} flat을 고르세요. 크기로 시작하는 줄이라면 judge를 고르세요";
        Settle(Doubt::HexBoard) => "{CHOOSE}, 왼쪽 위 칸이 첫 자리라면 hex를, 끝자리라면 bitboard를 고르세요";
        Settle(Doubt::DigitRows) => "칸 사이를 띄어 쓰세요. 한 줄이 숫자 하나라면 {CHOOSE} judge나 numbers를 고르세요";
        Settle(Doubt::Drawing) => "칸 사이에는 공백이나 쉼표만 쓰세요";
        Settle(Doubt::Dashes) => "빈칸은 0으로 쓰세요";
        Settle(Doubt::PandasHeader) => "header=False, index=False로 저장하세요. \
            또는 {CHOOSE}, 한 줄이 보드 하나라면 flat을, 이 줄도 칸의 값이라면 grid를 고르세요";
        Settle(Doubt::Exponents) => "읽기 설정의 ‘칸의 값’에서 ‘지수’를, 1도 블록이라면 ‘블록’을 고르세요. 원-핫 평면은 먼저 지수로 바꾸세요";
    }
}

/// Where a format is chosen.
const CHOOSE: &str = "읽기 설정의 ‘형식’에서";
