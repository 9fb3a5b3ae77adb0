-- Does what the first word of its input names, then prints the sum of two numbers. Größe →
import Control.Concurrent
import Control.Monad
import Data.Array.IO
import qualified Data.ByteString.Char8 as Bytes

deep :: Int -> Int
deep n = if n == 0 then 0 else deep (n - 1) + 1

filled :: Int -> IO (IOUArray Int Int)
filled mib = newArray (0, mib * 131072) 1

use :: IOUArray Int Int -> IO ()
use block = readArray block 0 >>= \one -> when (one /= 1) (fail "lost")

main :: IO ()
main = do
  [mode, a, b] <- words . Bytes.unpack <$> Bytes.getContents
  case mode of
    "threads" -> newEmptyMVar >>= \box -> forkIO (putMVar box $! deep 10000) >> void (takeMVar box)
    "deep" -> when (deep 1000000 == 0) (fail "shallow")
    "text" -> putStr "Größe→"
    "large" -> filled 220 >>= use
    "churn" -> filled 120 >>= \live -> replicateM_ 40 (filled 8 >>= use) >> use live
    "grow" -> replicateM 600 (filled 1) >>= mapM_ use
    "huge" -> filled 100000 >>= use
    "flood" -> replicateM_ 30000 (Bytes.putStrLn (Bytes.replicate 1000 '0'))
    "crash" -> print (read mode :: Int)
    _ -> return ()
  print (read a + read b :: Int)
