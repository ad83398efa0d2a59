import Data.Array.Unboxed
import qualified Data.ByteString.Char8 as B
import qualified Data.Map as Map

depth :: Int -> Int
depth 0 = 0
depth n = 1 + depth (n - 1)

main :: IO ()
main = do
  [task, first, second] <- map B.unpack . B.words <$> B.getContents
  let (a, b) = (read first, read second)
      filled = listArray (0, a * 2 ^ 17) (repeat 1) :: UArray Int Int
  print $ Map.fromList [("sum", a + b), ("recurse", depth a), ("crash", a `div` b), ("fill", filled ! b)] Map.! task
