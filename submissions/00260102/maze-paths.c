#include <stdio.h>
int n,m,t,sx,sy,fx,fy,ans;
int vis[10][10];
void dfs(int x,int y)
{
    if(x==fx&&y==fy)
    {
        ans++;
        return;
    }
    if(x<1||y<1||x>n||y>m||vis[x][y]) return;
    vis[x][y]=1;
    dfs(x+1,y);
    dfs(x-1,y);
    dfs(x,y+1);
    dfs(x,y-1);
    vis[x][y]=0;
}
int main()
{
    int x,y;
    scanf("%d%d%d",&n,&m,&t);
    scanf("%d%d%d%d",&sx,&sy,&fx,&fy);
    while(t--)
    {
        scanf("%d%d",&x,&y);
        vis[x][y]=1;
    }
    dfs(sx,sy);
    printf("%d",ans);
    return 0;
}
